#include "geometry/polytope.h"

#include "core/vector_math.h"
#include "geometry/vectors.h"
#include "platform/per_thread.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni {
namespace {

constexpr Polytope::Index no_index = 0xffff;
/// A plane that would cut off less than this fraction of the minimum edge counts as a miss.
constexpr double touch_tolerance = 1e-6;
constexpr int max_cut_attempts = 6;

glm::dvec3 plane_crossing(const glm::dvec3& from, double from_height, const glm::dvec3& to,
                          double to_height) {
    return from + (to - from) * (from_height / (from_height - to_height));
}

glm::dvec3 intersection_of(const Plane& a, const Plane& b, const Plane& c) {
    const glm::dvec3 along = math::cross(b.normal, c.normal);
    return (along * a.offset + math::cross(a.normal, b.normal * c.offset - c.normal * b.offset)) /
           math::dot(a.normal, along);
}

}  // namespace

void clip(Polygon& polygon, const Plane& plane) {
    if (std::ranges::none_of(polygon, [&](const glm::dvec3& point) { return plane.height_of(point) > 0; }))
        return;
    auto& kept = per_thread<Polygon, struct Kept>();
    kept.clear();
    glm::dvec3 last = polygon.back();
    double last_height = plane.height_of(last);
    for (const glm::dvec3& point : polygon) {
        const double height = plane.height_of(point);
        if ((height > 0) != (last_height > 0))
            kept.push_back(plane_crossing(last, last_height, point, height));
        if (height <= 0) kept.push_back(point);
        last = point;
        last_height = height;
    }
    polygon = kept;
}

AreaCentroid area_centroid_of(const Polygon& polygon) {
    AreaCentroid result;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        const double area =
            math::length(math::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0])) / 2;
        result.area += area;
        result.centre += (polygon[0] + polygon[i - 1] + polygon[i]) * area;
    }
    if (result.area > 0) result.centre /= 3 * result.area;
    return result;
}

std::optional<Polytope> Polytope::box(const std::array<Plane, 6>& sides, double min_edge) {
    Polytope box;
    box.corners_.reserve(32);
    box.faces_.reserve(20);
    box.faces_.assign(sides.begin(), sides.end());
    // Bit a of a corner's index tells whether it is on the high side of axis a. So flipping that bit gives
    // its neighbour along that axis, and face 2a + bit holds it. Face f is opposite face f ^ 1.
    for (int bits = 0; bits < 8; ++bits) {
        const glm::ivec3 side = {bits & 1, bits >> 1 & 1, bits >> 2};
        // Every other corner is a mirror image, and takes the axes in the reverse order to stay
        // anticlockwise.
        const bool is_mirrored = (side.x + side.y + side.z) % 2 == 0;
        const std::array<int, 3> axes = {0, is_mirrored ? 2 : 1, is_mirrored ? 1 : 2};
        Corner corner = {intersection_of(sides[side.x], sides[2 + side.y], sides[4 + side.z])};
        for (int edge = 0; edge < 3; ++edge) {
            const int face_axis = axes[(edge + 2) % 3];
            corner.next[edge] = bits ^ (1 << axes[edge]);
            corner.faces[edge] = 2 * face_axis + side[face_axis];
            if (!(sides[corner.faces[edge] ^ 1].height_of(corner.point) < -min_edge)) return std::nullopt;
        }
        box.corners_.push_back(corner);
    }
    return box;
}

Polytope::CutResult Polytope::cut(const Plane& plane, double min_edge) {
    auto& heights = per_thread<std::vector<double>, struct Heights>();
    auto& rim = per_thread<std::vector<Corner>, struct Rim>();
    heights.resize(corners_.size());
    double highest = -1;
    for (std::size_t i = 0; i < corners_.size(); ++i)
        highest = std::max(highest, heights[i] = plane.height_of(corners_[i].point));
    if (highest <= touch_tolerance * min_edge) return CutResult::missed;
    if (!find_rim(heights, min_edge, rim)) return CutResult::refused;
    replace_with_rim(heights, rim);
    assert(corners_.size() < no_index);
    faces_.push_back(plane);
    // With three faces at each corner, Euler's formula gives corners = 2 * faces - 4. A mismatch means that
    // the cut removed a whole face.
    if (corners_.size() + 4 != 2 * faces_.size()) drop_unused_faces();
    return CutResult::made;
}

/// Finds the corners of the new face, one on each edge that the plane crosses, and returns false if the cut
/// must be refused. In each, `next[0]` is the old corner that stays, and `next[1]` and `next[2]` are indices
/// into `rim`.
bool Polytope::find_rim(std::span<const double> heights, double min_edge, std::vector<Corner>& rim) const {
    rim.clear();
    const auto new_face = static_cast<Index>(faces_.size());
    for (std::size_t removed = 0; removed < corners_.size(); ++removed) {
        if (heights[removed] <= 0) continue;
        const auto& [point, next, faces] = corners_[removed];
        for (int edge = 0; edge < 3; ++edge) {
            if (heights[next[edge]] > 0) continue;
            const glm::dvec3& kept = corners_[next[edge]].point;
            rim.push_back({plane_crossing(kept, heights[next[edge]], point, heights[removed]),
                           {next[edge], no_index, no_index},
                           {faces[edge], new_face, faces[(edge + 2) % 3]}});
            if (squared_length(rim.back().point - kept) < min_edge * min_edge) return false;
        }
    }
    // Link the rim into a loop, through the faces that consecutive corners share.
    for (std::size_t from = 0; from < rim.size(); ++from) {
        const auto to =
            std::ranges::find(rim, rim[from].faces[2], [](const Corner& corner) { return corner.faces[0]; });
        if (to == rim.end() || to->next[1] != no_index ||
            squared_length(to->point - rim[from].point) < min_edge * min_edge)
            return false;
        rim[from].next[2] = to - rim.begin();
        to->next[1] = from;
    }
    return !rim.empty();
}

void Polytope::replace_with_rim(std::span<const double> heights, std::span<const Corner> rim) {
    // Compact the corners that stay. `new_indices` maps their old indices to the new.
    auto& new_indices = per_thread<std::vector<Index>, struct NewIndices>();
    new_indices.resize(corners_.size());
    Index kept = 0;
    for (std::size_t i = 0; i < corners_.size(); ++i) new_indices[i] = heights[i] > 0 ? no_index : kept++;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
        if (new_indices[i] == no_index) continue;
        const auto [a, b, c] = corners_[i].next;
        corners_[new_indices[i]] = corners_[i];
        corners_[new_indices[i]].next = {new_indices[a], new_indices[b], new_indices[c]};
    }
    corners_.resize(kept);
    // Append the rim, and point each cut edge's surviving corner at its new neighbour.
    for (Corner corner : rim) {
        corner.next = {new_indices[corner.next[0]], static_cast<Index>(kept + corner.next[1]),
                       static_cast<Index>(kept + corner.next[2])};
        corners_[corner.next[0]].next[slot_of(corner.faces[2], corner.next[0])] = corners_.size();
        corners_.push_back(corner);
    }
}

void Polytope::drop_unused_faces() {
    auto& new_indices = per_thread<std::vector<Index>, struct NewIndices>();
    // Mark each face that some corner uses with a 0, and then renumber the marked ones.
    new_indices.assign(faces_.size(), no_index);
    for (const Corner& corner : corners_) {
        for (const Index face : corner.faces) new_indices[face] = 0;
    }
    Index kept = 0;
    for (std::size_t face = 0; face < faces_.size(); ++face) {
        if (new_indices[face] == no_index) continue;
        faces_[kept] = faces_[face];
        new_indices[face] = kept++;
    }
    faces_.resize(kept);
    for (Corner& corner : corners_) {
        for (Index& face : corner.faces) face = new_indices[face];
    }
}

bool Polytope::cut_at_least(Plane plane, double min_edge) {
    for (int attempt = 1; attempt <= max_cut_attempts; plane.offset -= min_edge * attempt++) {
        if (cut(plane, min_edge) != CutResult::refused) return true;
    }
    return false;
}

void Polytope::move(const glm::dvec3& translation) {
    for (Corner& corner : corners_) corner.point += translation;
    for (Plane& face : faces_) face = face.translated(translation);
}

const glm::dvec3& Polytope::farthest_along(const glm::dvec3& direction) const {
    const glm::dvec3* farthest = &corners_.front().point;
    double support = math::dot(*farthest, direction);
    for (const Corner& corner : corners_) {
        const double along = math::dot(corner.point, direction);
        if (along > support) {
            support = along;
            farthest = &corner.point;
        }
    }
    return *farthest;
}

double Polytope::radius() const {
    double max_squared = 0;
    for (const Corner& corner : corners_) max_squared = std::max(max_squared, squared_length(corner.point));
    return std::sqrt(max_squared);
}

double Polytope::height_of(const glm::dvec3& point) const {
    double height = faces_.front().height_of(point);
    for (const Plane& face : faces_) height = std::max(height, face.height_of(point));
    return height;
}

Polygon Polytope::polygon(std::size_t face) const {
    Polygon points;
    points.reserve(16);
    walk(face, [&](Index corner, int /*slot*/) { points.push_back(corners_[corner].point); });
    return points;
}

Moments Polytope::moments() const {
    Moments moments;
    for (std::size_t face = 0; face < faces_.size(); ++face) {
        Index first = no_index;
        walk(face, [&](Index corner, int slot) {
            const Index next = corners_[corner].next[slot];
            if (first == no_index) first = corner;
            if (corner != first && next != first)
                moments.add_tetrahedron(corners_[first].point, corners_[corner].point, corners_[next].point);
        });
    }
    return moments;
}

}  // namespace tafoni
