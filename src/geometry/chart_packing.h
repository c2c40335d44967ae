// Packs UV charts (the separately unwrapped pieces of a mesh) into a texture atlas by recursive bisection.
#pragma once

#include <tafoni/asset/figure.h>

#include <span>

namespace tafoni {

struct PackedChart {
    Rectangle place;  ///< The chart's rectangle in UV space.
    /// Whether the chart is rotated by 90 degrees.
    bool is_rotated = false;
};

/// Divides the unit square among rectangles of these sizes, in proportion to their areas, leaving `padding`
/// round each. They are stretched a little where that fills the square better.
std::vector<PackedChart> pack_charts(std::span<const glm::dvec2> sizes, double padding);

}  // namespace tafoni
