// Qhull (Barber, Dobkin and Huhdanpaa, 1996) runs on a growing subset of the points. Each round adds the
// points that would add the most volume.
#include "geometry/hull.h"

#include "core/fail.h"
#include "core/vector_math.h"
#include "geometry/facet_bvh.h"
#include "geometry/meshes.h"
#include "platform/null_file.h"

#include <libqhull_r/qhull_ra.h>

#include <algorithm>
#include <memory>
#include <optional>

namespace tafoni {
namespace {

/// A round adds one point, plus one for every this many vertices that the hull has.
constexpr std::size_t hull_growth_divisor = 6;
/// A point that adds less than this fraction of the volume is not worth a vertex.
constexpr double min_volume_gain = 1e-6;
/// A triangle whose height is below this fraction of its base is a sliver.
constexpr double min_triangle_height = 2e-5;

/// The triangles of the exact hull. Empty if the points have no volume.
std::vector<Triangle> run_qhull(std::vector<glm::dvec3> points) {
    // Qhull explains a failure at length, on stderr unless it has a file.
    const platform::UniqueFile sink = platform::open_null_file();
    const auto state = std::make_unique<qhT>();
    qhT* const qh = state.get();
    qh_zero(qh, sink.get());
    // Qt: triangulate the facets. Pp: do not report precision problems.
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

/// The starting points: enough to span a volume, the extremes along each axis, and the three lowest points.
/// Those three make the hull rest on a floor as the mesh does.
std::vector<glm::dvec3> first_corners(const std::vector<glm::dvec3>& points) {
    const glm::dvec3 start = farthest(points, [](const glm::dvec3& p) { return p.x; });
    const glm::dvec3 end = farthest(points, [&](const glm::dvec3& p) { return math::distance(p, start); });
    const auto normal_with = [&](const glm::dvec3& p) { return math::cross(end - start, p - start); };
    const glm::dvec3 side =
        farthest(points, [&](const glm::dvec3& p) { return math::length(normal_with(p)); });
    const glm::dvec3 up = normal_with(side);
    std::vector<glm::dvec3> corners = {
        end, side, farthest(points, [&](const glm::dvec3& p) { return std::abs(math::dot(p - start, up)); })};
    for (int axis = 0; axis < 3; ++axis) {
        for (const double sign : {1, -1})
            corners.push_back(farthest(points, [&](const glm::dvec3& p) { return sign * p[axis]; }));
    }
    std::vector<glm::dvec3> lowest_points;
    while (lowest_points.size() < 3) {
        lowest_points.push_back(farthest(points, [&](const glm::dvec3& p) {
            return std::ranges::count(lowest_points, p) > 0 ? -1e300 : -p.y;
        }));
        corners.push_back(lowest_points.back());
    }
    return corners;
}

struct HullCandidate {
    double gain = 0;        ///< Six times the volume that the point would add.
    std::size_t point = 0;  ///< An index into the points outside the hull.
};

/// Assigns each point to the face with which it forms the largest tetrahedron. Returns each face's best
/// point, the one that would add the most volume to the hull, sorted by that gain in descending order.
/// Removes from `points` those that gain no more than `min_gain`.
std::vector<HullCandidate> candidates_of(std::vector<glm::dvec3>& points, const Mesh& hull, double min_gain) {
    std::vector<glm::dvec4> planes;
    for (const Triangle& triangle : hull.triangles) {
        const glm::dvec3 normal = area_normal(hull, triangle);
        planes.emplace_back(normal, -math::dot(normal, glm::dvec3(hull.positions[triangle[0]])));
    }
    std::vector<HullCandidate> best(planes.size());
    std::size_t outside = 0;
    for (const glm::dvec3 point : points) {
        double gain = 0;
        double largest_volume = 0;
        std::size_t best_face = 0;
        for (std::size_t face = 0; face < planes.size(); ++face) {
            // Six times the signed volume of the tetrahedron between the face and the point.
            const double tetrahedron_volume = math::dot(planes[face], glm::dvec4(point, 1));
            gain += std::max(tetrahedron_volume, 0.0);
            if (tetrahedron_volume > largest_volume) {
                largest_volume = tetrahedron_volume;
                best_face = face;
            }
        }
        if (gain <= min_gain) continue;
        if (gain > best[best_face].gain) best[best_face] = {gain, outside};
        points[outside++] = point;
    }
    points.resize(outside);
    std::erase_if(best, [](const HullCandidate& candidate) { return candidate.gain == 0; });
    std::ranges::stable_sort(best, std::greater(), &HullCandidate::gain);
    return best;
}

Mesh hull_of(const std::vector<glm::dvec3>& corners) {
    Mesh hull = {.positions = {corners.begin(), corners.end()}, .triangles = run_qhull(corners)};
    if (hull.triangles.empty())
        fail(ErrorKind::bad_value, "The mesh is flat, so it has no hull. Give a solid.");
    if (signed_volume(hull) < 0) turn_inside_out(hull);
    return welded(hull);
}

/// A vertex that almost lies on the opposite side of one of its triangles, if there is one.
std::optional<std::uint32_t> sliver_vertex(const Mesh& hull) {
    for (const Triangle& triangle : hull.triangles) {
        for (int i = 0; i < 3; ++i) {
            const auto corner = [&](int step) {
                return glm::dvec3(hull.positions[triangle[(i + step) % 3]]);
            };
            const Segment across = {corner(1), corner(2)};
            if (std::sqrt(squared_distance(across, corner(0))) <
                min_triangle_height * math::distance(across[0], across[1]))
                return triangle[i];
        }
    }
    return std::nullopt;
}

/// Removes the vertices of sliver triangles, which physics engines reject. They arise where rounding moves
/// points slightly off a straight edge.
Mesh without_slivers(Mesh hull) {
    for (auto vertex = sliver_vertex(hull); vertex && hull.positions.size() > 4;
         vertex = sliver_vertex(hull)) {
        hull.positions.erase(hull.positions.begin() + *vertex);
        hull = hull_of({hull.positions.begin(), hull.positions.end()});
    }
    return hull;
}

}  // namespace

Mesh convex_hull(std::span<const glm::vec3> points, std::size_t max_vertices) {
    if (points.empty()) fail(ErrorKind::bad_value, "The mesh is empty, so it has no hull. Give a solid.");
    std::vector<glm::dvec3> outside(points.begin(), points.end());
    Mesh hull = hull_of(first_corners(outside));
    const double min_gain = min_volume_gain * signed_volume(hull);
    // A new point may swallow old ones, so the vertex count alone might never end the loop.
    for (std::size_t round = 0; round < max_vertices && hull.positions.size() < max_vertices; ++round) {
        const std::vector<HullCandidate> candidates = candidates_of(outside, hull, min_gain);
        if (candidates.empty()) break;
        std::vector<glm::dvec3> corners(hull.positions.begin(), hull.positions.end());
        const std::size_t added = std::min(
            {candidates.size(), 1 + corners.size() / hull_growth_divisor, max_vertices - corners.size()});
        for (std::size_t i = 0; i < added; ++i) corners.push_back(outside[candidates[i].point]);
        hull = hull_of(corners);
    }
    return without_slivers(std::move(hull));
}

}  // namespace tafoni
