// Continents from a painted heightmap, which steers only their large forms.
#pragma once

#include <tafoni/core/context.h>

#include "planet/scale.h"
#include "planet/sphere_grid.h"

namespace tafoni::planet {

/// The heights and the ruggedness at the base level. High ground becomes mountain ranges, however flat it is
/// painted.
std::pair<SphereGrid, SphereGrid> guided_land(const PlanetParams& params, const PlanetScale& scale,
                                              const Context& context);

}  // namespace tafoni::planet
