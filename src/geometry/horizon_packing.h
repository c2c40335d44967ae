// Packs many UV charts of ragged outline into a texture atlas, all at one scale.
#pragma once

#include <tafoni/core/context.h>

#include <glm/vec2.hpp>

#include <array>
#include <span>
#include <vector>

namespace tafoni {

using FlatTriangle = std::array<glm::dvec2, 3>;
/// The triangles of one connected chart.
using FlatChart = std::vector<FlatTriangle>;

/// Scales and moves the charts into the unit square. On a map `pixels` wide they are at least 4 texels apart,
/// unless there are too many for that.
void pack_by_horizon(std::span<FlatChart> charts, int pixels, const Context& context = {});

}  // namespace tafoni
