#include "fill/polyline.h"

#include "core/vector_math.h"

#include <algorithm>
#include <cassert>

namespace tafoni::fill {

ArcLengthPolyline::ArcLengthPolyline(std::vector<glm::dvec3> points)
    : points_(std::move(points)), along_({0}) {
    for (std::size_t i = 1; i < points_.size(); ++i)
        along_.push_back(along_.back() + math::distance(points_[i - 1], points_[i]));
}

std::size_t ArcLengthPolyline::edge_at(double along) const {
    assert(points_.size() >= 2);
    return std::upper_bound(along_.begin() + 1, along_.end() - 1, along) - along_.begin() - 1;
}

glm::dvec3 ArcLengthPolyline::tangent_at(double along) const {
    const std::size_t edge = edge_at(along);
    const glm::dvec3 run = points_[edge + 1] - points_[edge];
    return run / math::length(run);
}

glm::dvec3 ArcLengthPolyline::point_at(double along) const {
    const std::size_t edge = edge_at(along);
    return points_[edge] + tangent_at(along) * (along - along_[edge]);
}

std::vector<glm::dvec3> ArcLengthPolyline::subpath(double from, double to) const {
    std::vector<glm::dvec3> result = {point_at(from)};
    for (std::size_t corner = edge_at(from) + 1; corner <= edge_at(to); ++corner)
        result.push_back(points_[corner]);
    result.push_back(point_at(to));
    // An end may coincide with a vertex. Drop such repeats, but keep at least two points.
    result.erase(std::unique(result.begin() + 1, result.end()), result.end());
    if (result.size() > 2 && result[0] == result[1]) result.erase(result.begin());
    return result;
}

}  // namespace tafoni::fill
