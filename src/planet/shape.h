// The broad shape of a planet, before any method adds detail to it.
#pragma once

#include "planet/given_world.h"
#include "planet/globe.h"
#include "planet/scale.h"

#include <memory>

namespace tafoni::planet {

struct Shape {
    std::shared_ptr<const Globe> heights;
    /// 0 on plains, and 1 in the most rugged mountains.
    std::shared_ptr<const Globe> vigour;
    /// 1 on plains of lava. Null unless the planet is airless and cratered.
    std::shared_ptr<const Globe> maria;
};

/// `given` is null if there is no input.
Shape shape_of(const PlanetParams& params, const Scale& scale, const GivenWorld* given,
               const Context& context);

}  // namespace tafoni::planet
