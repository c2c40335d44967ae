// Qhull (Barber, Dobkin and Huhdanpaa, 1996) wraps a growing choice of the points. Each round adds those that
// would add the most volume.
#include "geometry/hull.h"

#include "core/fail.h"
#include "geometry/boundary.h"
#include "geometry/meshes.h"

#include <libqhull_r/qhull_ra.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <optional>

namespace tafoni {
namespace {

/// A round adds at most one point for every this many that it has.
constexpr std::size_t growth = 6;
/// A point that adds less than this share of the volume is not worth a vertex.
constexpr double least_gain = 1e-6;
/// Of a triangle, as a share of its base.
constexpr double least_height = 2e-5;

/// Empty if the points have no volume.
std::vector<Triangle> wrap(std::vector<glm::dvec3> points) {
    // Qhull explains a failure at length, on stderr unless it has a file.
    std::array<char, 64> complaint{};
    const std::unique_ptr<FILE, int (*)(FILE*)> sink(fmemopen(complaint.data(), complaint.size(), "w"),
                                                     std::fclose);
    const auto state = std::make_unique<qhT>();
    qhT* const qh = state.get();
    qh_zero(qh, sink.get());
    std::string options = "qhull Qt Pp";
    std::vector<Triangle> triangles;
    if (qh_new_qhull(qh, 3, static_cast<int>(points.size()), &points[0].x, False, options.data(), nullptr,
                     sink.get()) == 0) {
        for (const facetT* facet = qh->facet_list; facet->next; facet = facet->next) {
            Triangle& triangle = triangles.emplace_back();
            for (int i = 0; i < 3; ++i)
                triangle[i] = qh_pointid(qh, SETelemt_(facet->vertices, i, vertexT)->point);
            if (!facet->toporient) std::swap(triangle[0], triangle[1]);
        }
    }
    int blocks_left = 0;
    int bytes_left = 0;
    qh_freeqhull(qh, False);
    qh_memfreeshort(qh, &blocks_left, &bytes_left);
    return triangles;
}

template <class Measure>
glm::dvec3 farthest(const std::vector<glm::dvec3>& points, const Measure& measure) {
    return *std::ranges::max_element(points, {}, measure);
}

/// The extremes along each axis, the three that a mesh at rest stands on, and enough others to span a volume.
std::vector<glm::dvec3> first_corners(const std::vector<glm::dvec3>& points) {
    const glm::dvec3 start = farthest(points, [](const glm::dvec3& p) { return p.x; });
    const glm::dvec3 end = farthest(points, [&](const glm::dvec3& p) { return glm::distance(p, start); });
    const auto normal_with = [&](const glm::dvec3& p) { return glm::cross(end - start, p - start); };
    const glm::dvec3 side =
        farthest(points, [&](const glm::dvec3& p) { return glm::length(normal_with(p)); });
    const glm::dvec3 up = normal_with(side);
    std::vector<glm::dvec3> corners = {
        end, side, farthest(points, [&](const glm::dvec3& p) { return std::abs(glm::dot(p - start, up)); })};
    for (int axis = 0; axis < 3; ++axis) {
        for (const double sign : {1, -1})
            corners.push_back(farthest(points, [&](const glm::dvec3& p) { return sign * p[axis]; }));
    }
    std::vector<glm::dvec3> feet;
    while (feet.size() < 3) {
        feet.push_back(farthest(
            points, [&](const glm::dvec3& p) { return std::ranges::count(feet, p) > 0 ? -1e300 : -p.y; }));
        corners.push_back(feet.back());
    }
    return corners;
}

struct Candidate {
    double gain = 0;
    std::size_t point = 0;
};

/// For each face, the best of the points that stand highest over it. Drops the points that lie inside.
std::vector<Candidate> candidates_of(std::vector<glm::dvec3>& points, const Mesh& hull, double least) {
    std::vector<glm::dvec4> planes;
    for (const Triangle& triangle : hull.triangles) {
        const glm::dvec3 normal = area_normal(hull, triangle);
        planes.emplace_back(normal, -glm::dot(normal, glm::dvec3(hull.positions[triangle[0]])));
    }
    std::vector<Candidate> best(planes.size());
    std::size_t outside = 0;
    for (const glm::dvec3 point : points) {
        double gain = 0;
        double largest_cone = 0;
        std::size_t below = 0;
        for (std::size_t face = 0; face < planes.size(); ++face) {
            const double cone = glm::dot(planes[face], glm::dvec4(point, 1));
            gain += std::max(cone, 0.0);
            if (cone > largest_cone) {
                largest_cone = cone;
                below = face;
            }
        }
        if (gain <= least) continue;
        if (gain > best[below].gain) best[below] = {gain, outside};
        points[outside++] = point;
    }
    points.resize(outside);
    std::erase_if(best, [](const Candidate& candidate) { return candidate.gain == 0; });
    std::ranges::stable_sort(best, std::greater(), &Candidate::gain);
    return best;
}

Mesh hull_of(const std::vector<glm::dvec3>& corners) {
    Mesh hull = {.positions = {corners.begin(), corners.end()}, .triangles = wrap(corners)};
    if (hull.triangles.empty())
        fail(ErrorKind::bad_value, "The mesh is flat, so it has no hull. Give a solid.");
    if (signed_volume(hull) < 0) turn_inside_out(hull);
    return welded(hull);
}

/// The corner of a triangle that all but lies on the side across from it, if any does.
std::optional<std::uint32_t> needless_vertex(const Mesh& hull) {
    for (const Triangle& triangle : hull.triangles) {
        for (int i = 0; i < 3; ++i) {
            const auto corner = [&](int step) {
                return glm::dvec3(hull.positions[triangle[(i + step) % 3]]);
            };
            const Segment across = {corner(1), corner(2)};
            if (std::sqrt(squared_distance(across, corner(0))) <
                least_height * glm::distance(across[0], across[1]))
                return triangle[i];
        }
    }
    return std::nullopt;
}

/// Points of a straight edge miss it by rounding, and leave triangles that physics engines refuse.
Mesh without_slivers(Mesh hull) {
    for (auto vertex = needless_vertex(hull); vertex && hull.positions.size() > 4;
         vertex = needless_vertex(hull)) {
        hull.positions.erase(hull.positions.begin() + *vertex);
        hull = hull_of({hull.positions.begin(), hull.positions.end()});
    }
    return hull;
}

}  // namespace

Mesh convex_hull(std::span<const glm::vec3> points, std::size_t most_vertices) {
    if (points.empty()) fail(ErrorKind::bad_value, "The mesh is empty, so it has no hull. Give a solid.");
    std::vector<glm::dvec3> outside(points.begin(), points.end());
    Mesh hull = hull_of(first_corners(outside));
    const double least = least_gain * signed_volume(hull);
    // A new point may swallow old ones, so the rounds are counted too.
    for (std::size_t round = 0; round < most_vertices && hull.positions.size() < most_vertices; ++round) {
        const std::vector<Candidate> candidates = candidates_of(outside, hull, least);
        if (candidates.empty()) break;
        std::vector<glm::dvec3> corners(hull.positions.begin(), hull.positions.end());
        const std::size_t added =
            std::min({candidates.size(), 1 + corners.size() / growth, most_vertices - corners.size()});
        for (std::size_t i = 0; i < added; ++i) corners.push_back(outside[candidates[i].point]);
        hull = hull_of(corners);
    }
    return without_slivers(std::move(hull));
}

}  // namespace tafoni
