#pragma once

#include <tafoni/asset/figure.h>

#include <span>

namespace tafoni {

struct PackedChart {
    Rectangle place;
    /// It lies on its side.
    bool is_turned = false;
};

/// Shares out the unit square among rectangles of these sizes, by area, leaving `padding` round each. They
/// are stretched a little where that fills the square better.
std::vector<PackedChart> pack_charts(std::span<const glm::dvec2> sizes, double padding);

}  // namespace tafoni
