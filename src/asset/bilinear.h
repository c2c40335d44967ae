// Bilinear interpolation of a grid.
#pragma once

#include <tafoni/asset/grid.h>

#include "core/math.h"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <functional>

namespace tafoni {

/// `value_of(node)` at a column and row, which are clamped to the grid. It has at least 2 x 2 nodes.
template <class T, class ValueOf = std::identity>
float bilinear(const Grid<T>& grid, glm::dvec2 at, const ValueOf& value_of = {}) {
    const glm::ivec2 last = {grid.width() - 1, grid.height() - 1};
    at = glm::clamp(at, glm::dvec2(0), glm::dvec2(last));
    const glm::ivec2 low = glm::min(glm::ivec2(at), last - 1);
    const glm::vec2 t = at - glm::dvec2(low);
    const auto along = [&](int row) {
        return math::mix<float>(std::invoke(value_of, grid(low.x, row)),
                                std::invoke(value_of, grid(low.x + 1, row)), t.x);
    };
    return math::mix(along(low.y), along(low.y + 1), t.y);
}

}  // namespace tafoni
