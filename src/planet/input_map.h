// The user's equirectangular map of a whole planet: a DEM (heights in metres) or a land mask. It is resampled
// onto the icosphere, whose edges halve at each *level*. The *base level* is the finest that is held for the
// whole sphere; finer ones come as regions of a *sheet*, one of the icosahedron's ten rhombi.
#pragma once

#include <tafoni/core/context.h>

#include "planet/scale.h"
#include "planet/sphere_grid.h"

#include <memory>

namespace tafoni::planet {

/// Samples an equirectangular map bilinearly, wrapping across the date line and the poles. The map is north
/// up from longitude -180, with values at the centres of pixels.
float sample_map(const Grid<float>& map, const LatLon& place);

/// Resamples the user's map onto the planet's levels.
class InputMap {
public:
    /// Throws an Error of kind `bad_input` if the map cannot be a planet's.
    InputMap(std::shared_ptr<const WorldMap> map, double guide, const PlanetScale& scale,
             const Context& context);

    /// Whether the map is a land mask, with values from -1 (sea) to 1 (land), and not a DEM.
    [[nodiscard]] bool is_mask() const { return is_mask_; }
    /// The level whose cells are about a pixel wide, or half a guide if that is more.
    [[nodiscard]] int level() const { return level_; }

    /// The map's value at each vertex of the base level.
    [[nodiscard]] SphereGrid base_values() const;

    /// Imposes the map's heights, or a mask's coasts, on a region of a level finer than the base. Does
    /// nothing on levels finer than the map.
    void constrain(int level, int sheet, const Region& region, GridView<float> heights) const;

private:
    std::shared_ptr<const WorldMap> map_;
    bool is_mask_;
    int level_ = 0;
    /// The metres above or below height 0 at which a mask puts the vertices that it turns into land or sea.
    float forced_height_;
};

}  // namespace tafoni::planet
