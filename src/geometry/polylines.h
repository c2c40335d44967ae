// Measuring, resampling and smoothing open lines in the horizontal plane, whose 2D points are (X, Z).
#pragma once

#include <tafoni/asset/figure.h>

#include "core/vector_math.h"

#include <span>
#include <vector>

namespace tafoni {

using Line = std::vector<glm::dvec2>;

inline Rectangle grown(const Rectangle& area, double margin) {
    return {area.low - margin, area.high + margin};
}

inline bool contains(const Rectangle& area, const glm::dvec2& point) {
    return point.x >= area.low.x && point.x <= area.high.x && point.y >= area.low.y && point.y <= area.high.y;
}

/// Where a segment comes nearest to a point.
struct SegmentFoot {
    double along;  ///< From 0 at the segment's start to 1 at its end.
    double squared_distance;
};

inline SegmentFoot foot_on(const glm::dvec2& from, const glm::dvec2& to, const glm::dvec2& point) {
    const glm::dvec2 step = to - from;
    const glm::dvec2 offset = point - from;
    const double along =
        std::clamp(math::dot(offset, step) / std::max(math::dot(step, step), 1e-30), 0.0, 1.0);
    const glm::dvec2 across = offset - along * step;
    return {along, math::dot(across, across)};
}

/// The distance along the line to each of its points.
std::vector<double> arc_lengths(std::span<const glm::dvec2> line);

/// Points at equal distances along the line, at most `step` apart. Both ends are among them.
Line evenly_spaced(std::span<const glm::dvec2> line, double step);

/// Blurs a sequence by `passes` of the binomial filter, with a deviation of sqrt(passes / 2) elements. The
/// ends stay.
template <class T>
std::vector<T> smoothed(std::vector<T> values, int passes) {
    for (int pass = 0; pass < passes; ++pass) {
        T before = values.front();
        for (std::size_t i = 1; i + 1 < values.size(); ++i)
            before = std::exchange(values[i], (before + values[i + 1]) * 0.25 + values[i] * 0.5);
    }
    return values;
}

}  // namespace tafoni
