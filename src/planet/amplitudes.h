#pragma once

#include "planet/fractal.h"
#include "planet/scale.h"

namespace tafoni::planet {

/// How `classic` and `fractal` make each level. `eroded` makes its base as `fractal` does.
Steps displacement_steps(const PlanetParams& params, const Scale& scale);

}  // namespace tafoni::planet
