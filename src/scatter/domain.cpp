#include "scatter/domain.h"

#include "core/vector_math.h"
#include "geometry/shading.h"

#include <cassert>
#include <cmath>
#include <numbers>

namespace tafoni::scatter {
namespace {

constexpr int cube_faces = 6;

/// The axis-aligned bounds of the rotated box.
Box rotated_bounds(const Box& box, const glm::dmat3& rotation) {
    const glm::dmat3 abs_rotation = {glm::abs(rotation[0]), glm::abs(rotation[1]), glm::abs(rotation[2])};
    const glm::dvec3 half = abs_rotation * box.size() / 2.0;
    return {rotation * box.centre() - half, rotation * box.centre() + half};
}

template <class Visit>
void for_each_cell_index(const Box& box, double cell_size, const Visit& visit) {
    const glm::i64vec3 first = glm::floor(box.low / cell_size);
    const glm::i64vec3 last = glm::floor(box.high / cell_size);
    for (std::int64_t z = first.z; z <= last.z; ++z) {
        for (std::int64_t y = first.y; y <= last.y; ++y) {
            for (std::int64_t x = first.x; x <= last.x; ++x) visit(glm::i64vec3(x, y, z));
        }
    }
}

}  // namespace

const glm::dmat3& SamplingDomain::frame(int chart) const {
    static const std::array<glm::dmat3, cube_faces> frames = {{{1, 0, 0, 0, 1, 0, 0, 0, 1},
                                                               {1, 0, 0, 0, -1, 0, 0, 0, -1},
                                                               {0, 0, 1, 1, 0, 0, 0, 1, 0},
                                                               {0, 0, 1, -1, 0, 0, 0, -1, 0},
                                                               {0, 1, 0, 0, 0, 1, 1, 0, 0},
                                                               {0, 1, 0, 0, 0, -1, -1, 0, 0}}};
    return frames[is_sphere() ? chart : 0];
}

glm::dvec3 SamplingDomain::on_chart(const ChartPoint& point) const {
    return is_sphere() ? frame(point.chart) * glm::dvec3(point.coords.x, radius_, point.coords.z)
                       : point.coords;
}

glm::dvec3 SamplingDomain::position(const ChartPoint& point) const {
    return is_sphere() ? math::normalize(on_chart(point)) * radius_ : point.coords;
}

ChartPoint SamplingDomain::chart_point_of(const glm::dvec3& position) const {
    assert(dimensions_ == 2);
    int chart = 0;
    for (int other = 1; is_sphere() && other < cube_faces; ++other) {
        if (math::dot(position, frame(other)[1]) > math::dot(position, frame(chart)[1])) chart = other;
    }
    const glm::dvec3 local = position * frame(chart);
    return {chart, glm::dvec3(local.x, 0, local.z) * (is_sphere() ? radius_ / local.y : 1)};
}

double SamplingDomain::area_scale(const ChartPoint& point) const {
    if (!is_sphere()) return 1;
    if (std::max(std::abs(point.coords.x), std::abs(point.coords.z)) > radius_) return 0;
    // The gnomonic projection scales areas by cos^3 of the angle from the face's centre.
    const double secant_squared = 1 + math::dot(point.coords, point.coords) / (radius_ * radius_);
    return 1 / (secant_squared * std::sqrt(secant_squared));
}

QueryBox SamplingDomain::box_around(std::span<const glm::dvec3> positions, double margin) const {
    assert(dimensions_ == 2 && !positions.empty());
    QueryBox query;
    if (is_sphere()) {
        glm::dvec3 sum(0);
        for (const glm::dvec3& position : positions) sum += math::normalize(position);
        const glm::dvec3 up = math::normalize(sum);
        const glm::dvec3 along =
            perpendicular_to(up, positions.size() > 1 ? positions[1] - positions[0] : up);
        query.axes = {along, up, math::cross(along, up)};
    }
    for (const glm::dvec3& position : positions)
        query.box.add(query.local(is_sphere() ? math::normalize(position) * radius_ : position));
    query.box = query.box.grown(margin);
    return query;
}

bool SamplingDomain::contains(const QueryBox& query, const glm::dvec3& position, double margin) const {
    const glm::dvec3 local = is_sphere() ? query.local(position) : position;
    const auto is_within_along = [&](int axis) {
        return local[axis] >= query.box.low[axis] - margin && local[axis] < query.box.high[axis] + margin;
    };
    // On a surface, the test of Y only excludes the far side of a sphere.
    return is_within_along(0) && is_within_along(2) &&
           (dimensions_ == 3 ? is_within_along(1) : local.y >= -margin);
}

Box SamplingDomain::cap_bounds(const QueryBox& query, double margin) const {
    assert(is_sphere());
    Box box = query.box.grown(margin);
    box.low.y = box.high.y = 0;
    // The sphere's Y, in the query's axes, at a distance `off_axis` from the Y axis.
    const auto sphere_height = [&](double off_axis) {
        return std::sqrt(std::max((radius_ - off_axis) * (radius_ + off_axis), 0.0));
    };
    const double highest = sphere_height(box.distance_to({0, 0, 0}));
    box.low.y = sphere_height(math::length(glm::max(-box.low, box.high))) - margin;
    box.high.y = highest;
    return rotated_bounds(box, query.axes);
}

Box SamplingDomain::project_to_chart(int chart, const Box& box) const {
    const Box local = rotated_bounds(box, glm::transpose(frame(chart)));
    // The part of the sphere that projects onto a face has a depth along the face's normal of at least radius
    // / sqrt(3), which it reaches at the face's corners.
    const double min_depth = radius_ * std::numbers::inv_sqrt3 * (1 - 1e-9);
    Box projection;
    if (local.high.y < min_depth) return projection;
    for (const double depth : {std::max(local.low.y, min_depth), local.high.y}) {
        projection.add(local.low * (radius_ / depth));
        projection.add(local.high * (radius_ / depth));
    }
    return {glm::max(projection.low, -radius_), glm::min(projection.high, radius_)};
}

std::vector<ChartCell> SamplingDomain::cells(const QueryBox& query, double margin, double cell_size) const {
    // Far from the origin, rounding may put a candidate just outside its cell.
    margin += 1e-14 * (radius_ + math::length(query.box.low) + math::length(query.box.high));
    const Box bounds = is_sphere() ? cap_bounds(query, margin) : query.box.grown(margin);
    std::vector<ChartCell> overlapped;
    for (int chart = 0; chart < (is_sphere() ? cube_faces : 1); ++chart) {
        Box box = is_sphere() ? project_to_chart(chart, bounds) : bounds;
        if (box.is_empty() || box.low.z > box.high.z) continue;
        if (dimensions_ == 2) box.low.y = box.high.y = 0;
        for_each_cell_index(box, cell_size, [&](const glm::i64vec3& index) {
            // On a sphere, skip cells far from the query. 0.75 sides is just over half a cell's diagonal.
            const ChartPoint middle = {chart, (glm::dvec3(index) + 0.5) * cell_size};
            if (!is_sphere() || contains(query, position(middle), margin + 0.75 * cell_size))
                overlapped.push_back({chart, index});
        });
    }
    return overlapped;
}

}  // namespace tafoni::scatter
