// Bilinear interpolation in doubles, over any source of values.
#pragma once

#include "core/math.h"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace tafoni::scatter {

/// Interpolates `value(column, row)` on a grid of `size` samples, clamped at the edges.
template <class Value>
double sample_bilinear(const glm::dvec2& at, const glm::ivec2& size, const Value& value) {
    const glm::dvec2 clamped = glm::clamp(at, glm::dvec2(0), glm::dvec2(size - 1));
    const glm::ivec2 first = clamped;
    const glm::ivec2 last = glm::min(first + 1, size - 1);
    const glm::dvec2 t = clamped - glm::dvec2(first);
    return math::mix(math::mix<double>(value(first.x, first.y), value(last.x, first.y), t.x),
                     math::mix<double>(value(first.x, last.y), value(last.x, last.y), t.x), t.y);
}

}  // namespace tafoni::scatter
