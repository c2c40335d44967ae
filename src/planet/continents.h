// The large-scale relief of a planet, before any method adds detail. It comes from plate tectonics, midpoint
// displacement, or the user's map: a land mask or a DEM (elevation grid). Each grid holds a value for every
// vertex of a coarse subdivision level of the icosphere.
#pragma once

#include "planet/input_map.h"
#include "planet/scale.h"
#include "planet/sphere_grid.h"

#include <memory>

namespace tafoni::planet {

struct Continents {
    std::shared_ptr<const SphereGrid> heights;  ///< Metres.
    /// 0 on plains, and 1 in the most rugged mountains.
    std::shared_ptr<const SphereGrid> ruggedness;
    /// 1 on plains of lava. Null unless the planet is airless and cratered.
    std::shared_ptr<const SphereGrid> maria;
};

/// `input_map` is null if the user gave none.
Continents make_continents(const PlanetParams& params, const PlanetScale& scale, const InputMap* input_map,
                           const Context& context);

}  // namespace tafoni::planet
