#include "geometry/polytope.h"

#include "geometry/vectors.h"

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

constexpr Polytope::Index none = 0xffff;
/// A plane that takes off less than this share of the least edge only touches.
constexpr double rounding = 1e-6;
constexpr int deeper_tries = 6;

glm::dvec3 crossing(const glm::dvec3& from, double from_height, const glm::dvec3& to, double to_height) {
    return from + (to - from) * (from_height / (from_height - to_height));
}

glm::dvec3 meeting_of(const Plane& a, const Plane& b, const Plane& c) {
    const glm::dvec3 along = glm::cross(b.normal, c.normal);
    return (along * a.offset + glm::cross(a.normal, b.normal * c.offset - c.normal * b.offset)) /
           glm::dot(a.normal, along);
}

}  // namespace

void clip(Polygon& polygon, const Plane& plane) {
    if (std::ranges::none_of(polygon, [&](const glm::dvec3& point) { return plane.height_of(point) > 0; }))
        return;
    thread_local Polygon kept;
    kept.clear();
    glm::dvec3 last = polygon.back();
    double last_height = plane.height_of(last);
    for (const glm::dvec3& point : polygon) {
        const double height = plane.height_of(point);
        if ((height > 0) != (last_height > 0)) kept.push_back(crossing(last, last_height, point, height));
        if (height <= 0) kept.push_back(point);
        last = point;
        last_height = height;
    }
    polygon = kept;
}

Patch patch_of(const Polygon& polygon) {
    Patch patch;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        const double area = glm::length(glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0])) / 2;
        patch.area += area;
        patch.centre += (polygon[0] + polygon[i - 1] + polygon[i]) * area;
    }
    if (patch.area > 0) patch.centre /= 3 * patch.area;
    return patch;
}

std::optional<Polytope> Polytope::box(const std::array<Plane, 6>& sides, double least_edge) {
    Polytope box;
    box.corners_.reserve(32);
    box.faces_.reserve(20);
    box.faces_.assign(sides.begin(), sides.end());
    for (int bits = 0; bits < 8; ++bits) {
        const glm::ivec3 side = {bits & 1, bits >> 1 & 1, bits >> 2};
        const bool is_mirrored = (side.x + side.y + side.z) % 2 == 0;
        const std::array<int, 3> axes = {0, is_mirrored ? 2 : 1, is_mirrored ? 1 : 2};
        Corner corner = {meeting_of(sides[side.x], sides[2 + side.y], sides[4 + side.z])};
        for (int edge = 0; edge < 3; ++edge) {
            const int across = axes[(edge + 2) % 3];
            corner.next[edge] = bits ^ 1 << axes[edge];
            corner.faces[edge] = 2 * across + side[across];
            if (!(sides[corner.faces[edge] ^ 1].height_of(corner.point) < -least_edge)) return std::nullopt;
        }
        box.corners_.push_back(corner);
    }
    return box;
}

Polytope::Cut Polytope::cut(const Plane& plane, double least_edge) {
    thread_local std::vector<double> heights;
    thread_local std::vector<Corner> rim;
    heights.resize(corners_.size());
    double highest = -1;
    for (std::size_t i = 0; i < corners_.size(); ++i)
        highest = std::max(highest, heights[i] = plane.height_of(corners_[i].point));
    if (highest <= rounding * least_edge) return Cut::missed;
    if (!find_rim(heights, least_edge, rim)) return Cut::refused;
    replace_with_rim(heights, rim);
    faces_.push_back(plane);
    // By Euler's formula.
    if (corners_.size() + 4 != 2 * faces_.size()) drop_unused_faces();
    return Cut::made;
}

/// The corners of the new face. The first edge of each leads to a corner that stays, and the other two are
/// numbered within the rim.
bool Polytope::find_rim(std::span<const double> heights, double least_edge, std::vector<Corner>& rim) const {
    rim.clear();
    const auto fresh = static_cast<Index>(faces_.size());
    for (std::size_t lost = 0; lost < corners_.size(); ++lost) {
        if (heights[lost] <= 0) continue;
        const auto& [point, next, faces] = corners_[lost];
        for (int edge = 0; edge < 3; ++edge) {
            if (heights[next[edge]] > 0) continue;
            const glm::dvec3& kept = corners_[next[edge]].point;
            rim.push_back({crossing(kept, heights[next[edge]], point, heights[lost]),
                           {next[edge], none, none},
                           {faces[edge], fresh, faces[(edge + 2) % 3]}});
            if (squared_length(rim.back().point - kept) < least_edge * least_edge) return false;
        }
    }
    for (std::size_t from = 0; from < rim.size(); ++from) {
        const auto to =
            std::ranges::find(rim, rim[from].faces[2], [](const Corner& corner) { return corner.faces[0]; });
        if (to == rim.end() || to->next[1] != none ||
            squared_length(to->point - rim[from].point) < least_edge * least_edge)
            return false;
        rim[from].next[2] = to - rim.begin();
        to->next[1] = from;
    }
    return !rim.empty();
}

void Polytope::replace_with_rim(std::span<const double> heights, std::span<const Corner> rim) {
    thread_local std::vector<Index> numbers;
    numbers.resize(corners_.size());
    Index kept = 0;
    for (std::size_t i = 0; i < corners_.size(); ++i) numbers[i] = heights[i] > 0 ? none : kept++;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
        if (numbers[i] == none) continue;
        const auto [a, b, c] = corners_[i].next;
        (corners_[numbers[i]] = corners_[i]).next = {numbers[a], numbers[b], numbers[c]};
    }
    corners_.resize(kept);
    for (Corner corner : rim) {
        corner.next = {numbers[corner.next[0]], static_cast<Index>(kept + corner.next[1]),
                       static_cast<Index>(kept + corner.next[2])};
        corners_[corner.next[0]].next[place_of(corner.faces[2], corner.next[0])] = corners_.size();
        corners_.push_back(corner);
    }
}

void Polytope::drop_unused_faces() {
    thread_local std::vector<Index> numbers;
    numbers.assign(faces_.size(), none);
    for (const Corner& corner : corners_) {
        for (const Index face : corner.faces) numbers[face] = 0;
    }
    Index kept = 0;
    for (std::size_t face = 0; face < faces_.size(); ++face) {
        if (numbers[face] != none) faces_[numbers[face] = kept++] = faces_[face];
    }
    faces_.resize(kept);
    for (Corner& corner : corners_) {
        for (Index& face : corner.faces) face = numbers[face];
    }
}

bool Polytope::cut_at_least(Plane plane, double least_edge) {
    for (int attempt = 1; attempt <= deeper_tries; plane.offset -= least_edge * attempt++) {
        if (cut(plane, least_edge) != Cut::refused) return true;
    }
    return false;
}

void Polytope::move(const glm::dvec3& step) {
    for (Corner& corner : corners_) corner.point += step;
    for (Plane& face : faces_) face = face.moved(step);
}

const glm::dvec3& Polytope::farthest_along(const glm::dvec3& direction) const {
    const glm::dvec3* farthest = &corners_.front().point;
    double reach = glm::dot(*farthest, direction);
    for (const Corner& corner : corners_) {
        const double along = glm::dot(corner.point, direction);
        if (along > reach) reach = along, farthest = &corner.point;
    }
    return *farthest;
}

double Polytope::radius() const {
    double most = 0;
    for (const Corner& corner : corners_) most = std::max(most, squared_length(corner.point));
    return std::sqrt(most);
}

double Polytope::height_of(const glm::dvec3& point) const {
    double height = faces_.front().height_of(point);
    for (const Plane& face : faces_) height = std::max(height, face.height_of(point));
    return height;
}

Polygon Polytope::polygon(std::size_t face) const {
    Polygon points;
    points.reserve(16);
    walk(face, [&](Index corner, int /*place*/) { points.push_back(corners_[corner].point); });
    return points;
}

Moments Polytope::moments() const {
    Moments moments;
    for (std::size_t face = 0; face < faces_.size(); ++face) {
        Index first = none;
        walk(face, [&](Index corner, int place) {
            const Index next = corners_[corner].next[place];
            if (first == none) first = corner;
            if (corner != first && next != first)
                moments.add_cone(corners_[first].point, corners_[corner].point, corners_[next].point);
        });
    }
    return moments;
}

}  // namespace tafoni
