#include "scatter/space.h"

#include "geometry/shading.h"

#include <glm/matrix.hpp>

#include <cmath>
#include <numbers>

namespace tafoni::scatter {
namespace {

constexpr int cube_faces = 6;

/// Of the box, after `turn`.
Box turned(const Box& box, const glm::dmat3& turn) {
    const glm::dmat3 spread = {glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])};
    const glm::dvec3 half = spread * box.size() / 2.0;
    return {turn * box.centre() - half, turn * box.centre() + half};
}

template <class Visit>
void for_each_index(const Box& box, double side, const Visit& visit) {
    const glm::i64vec3 first = glm::floor(box.low / side);
    const glm::i64vec3 last = glm::floor(box.high / side);
    for (std::int64_t z = first.z; z <= last.z; ++z) {
        for (std::int64_t y = first.y; y <= last.y; ++y) {
            for (std::int64_t x = first.x; x <= last.x; ++x) visit(glm::i64vec3(x, y, z));
        }
    }
}

}  // namespace

const glm::dmat3& Space::frame(int chart) const {
    static const std::array<glm::dmat3, cube_faces> frames = {{{1, 0, 0, 0, 1, 0, 0, 0, 1},
                                                               {1, 0, 0, 0, -1, 0, 0, 0, -1},
                                                               {0, 0, 1, 1, 0, 0, 0, 1, 0},
                                                               {0, 0, 1, -1, 0, 0, 0, -1, 0},
                                                               {0, 1, 0, 0, 0, 1, 1, 0, 0},
                                                               {0, 1, 0, 0, 0, -1, -1, 0, 0}}};
    return frames[is_sphere() ? chart : 0];
}

glm::dvec3 Space::on_chart(const ChartPlace& place) const {
    return is_sphere() ? frame(place.chart) * glm::dvec3(place.at.x, radius_, place.at.z) : place.at;
}

glm::dvec3 Space::position(const ChartPlace& place) const {
    return is_sphere() ? glm::normalize(on_chart(place)) * radius_ : place.at;
}

ChartPlace Space::place_of(const glm::dvec3& position) const {
    int chart = 0;
    for (int other = 1; is_sphere() && other < cube_faces; ++other) {
        if (glm::dot(position, frame(other)[1]) > glm::dot(position, frame(chart)[1])) chart = other;
    }
    const glm::dvec3 local = position * frame(chart);
    return {chart, glm::dvec3(local.x, 0, local.z) * (is_sphere() ? radius_ / local.y : 1)};
}

double Space::share(const ChartPlace& place) const {
    if (!is_sphere()) return 1;
    if (std::max(std::abs(place.at.x), std::abs(place.at.z)) > radius_) return 0;
    const double squared = 1 + glm::dot(place.at, place.at) / (radius_ * radius_);
    return 1 / (squared * std::sqrt(squared));
}

Area Space::area_around(std::span<const glm::dvec3> positions, double margin) const {
    Area area;
    if (is_sphere()) {
        glm::dvec3 sum(0);
        for (const glm::dvec3& position : positions) sum += glm::normalize(position);
        const glm::dvec3 up = glm::normalize(sum);
        const glm::dvec3 along = square_to(up, positions.size() > 1 ? positions[1] - positions[0] : up);
        area.axes = {along, up, glm::cross(along, up)};
    }
    for (const glm::dvec3& position : positions)
        area.box.add(area.local(is_sphere() ? glm::normalize(position) * radius_ : position));
    area.box = area.box.grown(margin);
    return area;
}

bool Space::holds(const Area& area, const glm::dvec3& position, double margin) const {
    const glm::dvec3 local = is_sphere() ? area.local(position) : position;
    const auto spans = [&](int axis) {
        return local[axis] >= area.box.low[axis] - margin && local[axis] < area.box.high[axis] + margin;
    };
    return spans(0) && spans(2) && (dimensions_ == 3 ? spans(1) : local.y >= -margin);
}

Box Space::cap_bounds(const Area& area, double margin) const {
    Box box = area.box.grown(margin);
    box.low.y = box.high.y = 0;
    const auto rise = [&](double out) { return std::sqrt(std::max((radius_ - out) * (radius_ + out), 0.0)); };
    const double highest = rise(box.distance_to({0, 0, 0}));
    box.low.y = rise(glm::length(glm::max(-box.low, box.high))) - margin;
    box.high.y = highest;
    return turned(box, area.axes);
}

Box Space::shadow_on(int chart, const Box& box) const {
    const Box local = turned(box, glm::transpose(frame(chart)));
    // Nothing that a face shows is nearer to the plane through the centre than this.
    const double nearest = radius_ * std::numbers::inv_sqrt3 * (1 - 1e-9);
    Box shadow;
    if (local.high.y < nearest) return shadow;
    for (const double depth : {std::max(local.low.y, nearest), local.high.y}) {
        shadow.add(local.low * (radius_ / depth));
        shadow.add(local.high * (radius_ / depth));
    }
    return {glm::max(shadow.low, -radius_), glm::min(shadow.high, radius_)};
}

std::vector<Cell> Space::cells(const Area& area, double margin, double side) const {
    // Far out, rounding may put a candidate just outside its cell.
    margin += 1e-14 * (radius_ + glm::length(area.box.low) + glm::length(area.box.high));
    const Box bounds = is_sphere() ? cap_bounds(area, margin) : area.box.grown(margin);
    std::vector<Cell> found;
    for (int chart = 0; chart < (is_sphere() ? cube_faces : 1); ++chart) {
        Box box = is_sphere() ? shadow_on(chart, bounds) : bounds;
        if (box.is_empty() || box.low.z > box.high.z) continue;
        if (dimensions_ == 2) box.low.y = box.high.y = 0;
        for_each_index(box, side, [&](const glm::i64vec3& index) {
            const ChartPlace middle = {chart, (glm::dvec3(index) + 0.5) * side};
            if (!is_sphere() || holds(area, position(middle), margin + 0.75 * side))
                found.push_back({chart, index});
        });
    }
    return found;
}

}  // namespace tafoni::scatter
