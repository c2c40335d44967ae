// C API: the `tafoni_ground` handle, for queries on the whole of a terrain or a planet: heights at points,
// tiles of its quadtree, and the stones scattered on it.
#pragma once

#include <tafoni.h>
#include <tafoni/asset/placements.h>
#include <tafoni/recipe/catalogue.h>

struct tafoni_ground {
    tafoni::Land land;        ///< The surface and, if there is one, its scatter: the stones on it.
    tafoni_ground_info info;  ///< The summary that `tafoni_ground_describe` returns.

    /// An empty list of instances, which already has the names of the stones' models.
    [[nodiscard]] tafoni::Placements empty_placements() const;
};
