#include "geometry/facet_bvh.h"

#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/outlines.h"
#include "geometry/vectors.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cassert>
#include <numeric>

namespace tafoni {
namespace {

double squared_distance_to_box(const Box& box, const glm::dvec3& point) {
    return squared_length(point - glm::min(glm::max(point, box.low), box.high));
}

/// The facet's contribution to the winding number, by a ray from `point` along +X.
int crossing_ahead(const Segment& segment, const glm::dvec3& point) {
    return ray_crossing(from_above(segment[0] - point), from_above(segment[1] - point));
}

int crossing_ahead(const Face& face, const glm::dvec3& point) {
    // Seen along the ray, the triangle winds round the point only if the ray's line meets it.
    const auto projected = [&](int corner) {
        return glm::dvec2(face[corner].y - point.y, face[corner].z - point.z);
    };
    const int facing = ray_crossing(projected(0), projected(1)) + ray_crossing(projected(1), projected(2)) +
                       ray_crossing(projected(2), projected(0));
    if (facing == 0) return 0;
    // The hit counts only if the triangle's plane is ahead of the point.
    const double ahead = math::dot(math::cross(face[1] - face[0], face[2] - face[0]), face[0] - point);
    return ahead * facing > 0 ? facing : 0;
}

}  // namespace

double nearest_parameter(const Segment& segment, const glm::dvec3& point) {
    const glm::dvec3 edge = segment[1] - segment[0];
    const double along = math::dot(point - segment[0], edge);
    return along > 0 ? std::min(along / squared_length(edge), 1.0) : 0;
}

double squared_distance(const Segment& segment, const glm::dvec3& point) {
    return squared_length(point - segment[0] - (segment[1] - segment[0]) * nearest_parameter(segment, point));
}

double squared_distance(const Face& face, const glm::dvec3& point) {
    const glm::dvec3 normal = math::cross(face[1] - face[0], face[2] - face[0]);
    // If the point projects outside some edges, it is nearest to one of those. Otherwise it is nearest to the
    // plane.
    double min_squared = 1e300;
    for (int corner = 0; corner < 3; ++corner) {
        const Segment edge = {face[corner], face[(corner + 1) % 3]};
        if (math::dot(math::cross(edge[1] - edge[0], point - edge[0]), normal) <= 0)
            min_squared = std::min(min_squared, squared_distance(edge, point));
    }
    if (min_squared < 1e300) return min_squared;
    const double height = math::dot(point - face[0], normal);
    return height * height / squared_length(normal);
}

std::vector<Segment> facets_of(std::span<const Loop> loops) {
    std::vector<Segment> segments;
    for (const Loop& loop : loops) {
        for (std::size_t i = 0; i < loop.size(); ++i)
            segments.push_back({on_ground(loop[i]), on_ground(loop[(i + 1) % loop.size()])});
    }
    return segments;
}

std::vector<Face> facets_of(const Mesh& mesh) {
    std::vector<Face> faces;
    faces.reserve(mesh.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles)
        faces.push_back({mesh.positions[a], mesh.positions[b], mesh.positions[c]});
    return faces;
}

template <class Facet>
FacetBvh<Facet>::FacetBvh(std::vector<Facet> facets, const Context& context) : facets_(std::move(facets)) {
    assert(!facets_.empty());
    std::vector<std::uint32_t> order(facets_.size());
    std::iota(order.begin(), order.end(), 0);
    nodes_.reserve(2 * order.size());
    build(order, context);
}

template <class Facet>
void FacetBvh<Facet>::build(std::span<std::uint32_t> facets, const Context& context) {
    constexpr std::size_t max_facets_between_stop_checks = 4096;
    if (facets.size() > max_facets_between_stop_checks) throw_if_stopped(context);
    const std::size_t node = nodes_.size();
    Box& box = nodes_.emplace_back(BvhNode{.facet = facets.front()}).box;
    for (const std::uint32_t facet : facets) {
        for (const glm::dvec3& corner : facets_[facet]) box.add(corner);
    }
    if (facets.size() == 1) return;

    // Split at the median centroid along the longest axis.
    const glm::dvec3 size = box.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const auto key = [&](std::uint32_t facet) {
        double sum = 0;
        for (const glm::dvec3& corner : facets_[facet]) sum += corner[axis];
        return std::pair(sum, facet);
    };
    const std::size_t half = facets.size() / 2;
    std::ranges::nth_element(facets, facets.begin() + static_cast<std::ptrdiff_t>(half), {}, key);
    build(facets.first(half), context);
    nodes_[node].second_child = nodes_.size();
    build(facets.subspan(half), context);
}

template <class Facet>
template <class Cost, class Visit>
void FacetBvh<Facet>::search(const double& bound, const Cost& cost, const Visit& visit) const {
    struct Pending {
        double cost;
        std::uint32_t node;
    };
    std::array<Pending, 64> stack;
    std::size_t depth = 0;
    stack[depth++] = {cost(nodes_[0].box), 0};
    while (depth > 0) {
        const Pending next = stack[--depth];
        if (!(next.cost < bound)) continue;
        const BvhNode& node = nodes_[next.node];
        if (node.second_child == 0) {
            visit(node.facet);
            continue;
        }
        Pending first = {cost(nodes_[next.node + 1].box), next.node + 1};
        Pending second = {cost(nodes_[node.second_child].box), node.second_child};
        if (second.cost < first.cost) std::swap(first, second);
        stack[depth++] = second;
        stack[depth++] = first;
    }
}

template <class Facet>
typename FacetBvh<Facet>::Nearest FacetBvh<Facet>::nearest(const glm::dvec3& point, double limit) const {
    std::size_t best = 0;
    double bound = limit * limit;
    search(
        bound, [&](const Box& box) { return squared_distance_to_box(box, point); },
        [&](std::uint32_t facet) {
            const double squared = squared_distance(facets_[facet], point);
            if (squared < bound) best = facet;
            bound = std::min(bound, squared);
        });
    return {best, std::sqrt(bound)};
}

template <class Facet>
bool FacetBvh<Facet>::comes_within(const glm::dvec3& point, double distance) const {
    double bound = distance * distance;
    search(
        bound, [&](const Box& box) { return squared_distance_to_box(box, point); },
        [&](std::uint32_t facet) {
            // A negative bound ends the search.
            if (squared_distance(facets_[facet], point) < bound) bound = -1;
        });
    return bound < 0;
}

template <class Facet>
bool FacetBvh<Facet>::encloses(const glm::dvec3& point) const {
    // The cost is 1 for a box that the ray along +X misses, so a bound of 1 skips it.
    const auto misses = [&](const Box& box) -> double {
        return point.x > box.high.x || point.y < box.low.y || point.y > box.high.y || point.z < box.low.z ||
               point.z > box.high.z;
    };
    int winding = 0;
    search(1, misses, [&](std::uint32_t facet) { winding += crossing_ahead(facets_[facet], point); });
    return winding != 0;
}

template <class Facet>
void FacetBvh<Facet>::along_ray(const glm::dvec3& origin, const glm::dvec3& direction, const double& reach,
                                const std::function<void(std::uint32_t)>& visit) const {
    // The slab test. A finite reciprocal avoids the NaN of 0 times infinity.
    glm::dvec3 reciprocal;
    for (int axis = 0; axis < 3; ++axis)
        reciprocal[axis] = direction[axis] == 0 ? 1e150 : 1 / direction[axis];
    const auto entry = [&](const Box& box) {
        const glm::dvec3 a = (box.low - origin) * reciprocal;
        const glm::dvec3 b = (box.high - origin) * reciprocal;
        const double enter = std::max(std::max(std::min(a.x, b.x), std::min(a.y, b.y)), std::min(a.z, b.z));
        const double leave = std::min(std::min(std::max(a.x, b.x), std::max(a.y, b.y)), std::max(a.z, b.z));
        return std::max(enter, 0.0) <= leave ? enter : 1e300;
    };
    search(reach, entry, visit);
}

template class FacetBvh<Segment>;
template class FacetBvh<Face>;

}  // namespace tafoni
