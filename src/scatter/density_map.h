// A layer's `mask`: the user's image, whose brightness scales the density.
#pragma once

#include <tafoni/asset/surface.h>
#include <tafoni/scatter/params.h>

namespace tafoni::scatter {

void check_density_map(const ScatterRules& rules, const Datum& datum);

/// From 0 to 1, and 1 where the layer has no map.
double density_map_at(const ScatterRules& rules, const Datum& datum, const glm::dvec3& position);

}  // namespace tafoni::scatter
