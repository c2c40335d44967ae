#pragma once

#include <tafoni/core/context.h>

#include "planet/globe.h"
#include "planet/scale.h"

#include <memory>

namespace tafoni::planet {

/// The value of an equirectangular map at a place, between its pixels and across its poles.
float sample_map(const Grid<float>& map, const LatLon& place);

/// The user's map, as the planet's levels see it.
class GivenWorld {
public:
    /// Throws an Error of kind `bad_input` if the map cannot be a planet's.
    GivenWorld(std::shared_ptr<const WorldMap> map, const Scale& scale, const Context& context);

    [[nodiscard]] bool is_mask() const { return is_mask_; }
    /// The level whose cells are about a pixel wide.
    [[nodiscard]] int level() const { return level_; }

    /// The map's value at each vertex of the base.
    [[nodiscard]] Globe base() const;

    /// Gives a region of a level below the base the heights or coasts that the map has there, if it is that
    /// fine.
    void guide(int level, int sheet, const Region& region, GridView<float> heights) const;

private:
    std::shared_ptr<const WorldMap> map_;
    bool is_mask_;
    int level_ = 0;
    /// How far from height 0 a mask puts the ground that it turns into land or sea.
    float least_height_;
};

}  // namespace tafoni::planet
