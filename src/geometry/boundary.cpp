#include "geometry/boundary.h"

#include "core/work.h"
#include "geometry/outlines.h"
#include "geometry/vectors.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>

namespace tafoni {
namespace {

double squared_distance(const Box& box, const glm::dvec3& point) {
    return squared_length(point - glm::min(glm::max(point, box.low), box.high));
}

/// What the facet adds to the winding number, seen along X.
int crossing_ahead(const Segment& segment, const glm::dvec3& point) {
    return crossing(from_above(segment[0] - point), from_above(segment[1] - point));
}

int crossing_ahead(const Face& face, const glm::dvec3& point) {
    const auto flat = [&](int corner) {
        return glm::dvec2(face[corner].y - point.y, face[corner].z - point.z);
    };
    const int facing = crossing(flat(0), flat(1)) + crossing(flat(1), flat(2)) + crossing(flat(2), flat(0));
    if (facing == 0) return 0;
    const double ahead = glm::dot(glm::cross(face[1] - face[0], face[2] - face[0]), face[0] - point);
    return ahead * facing > 0 ? facing : 0;
}

}  // namespace

double nearest_share(const Segment& segment, const glm::dvec3& point) {
    const glm::dvec3 edge = segment[1] - segment[0];
    const double along = glm::dot(point - segment[0], edge);
    return along > 0 ? std::min(along / squared_length(edge), 1.0) : 0;
}

double squared_distance(const Segment& segment, const glm::dvec3& point) {
    return squared_length(point - segment[0] - (segment[1] - segment[0]) * nearest_share(segment, point));
}

double squared_distance(const Face& face, const glm::dvec3& point) {
    const glm::dvec3 normal = glm::cross(face[1] - face[0], face[2] - face[0]);
    double least = 1e300;
    for (int corner = 0; corner < 3; ++corner) {
        const Segment edge = {face[corner], face[(corner + 1) % 3]};
        if (glm::dot(glm::cross(edge[1] - edge[0], point - edge[0]), normal) <= 0)
            least = std::min(least, squared_distance(edge, point));
    }
    if (least < 1e300) return least;
    const double height = glm::dot(point - face[0], normal);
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
Boundary<Facet>::Boundary(std::vector<Facet> facets, const Context& context) : facets_(std::move(facets)) {
    std::vector<std::uint32_t> order(facets_.size());
    std::iota(order.begin(), order.end(), 0);
    nodes_.reserve(2 * order.size());
    build(order, context);
}

template <class Facet>
void Boundary<Facet>::build(std::span<std::uint32_t> facets, const Context& context) {
    constexpr std::size_t most_unchecked = 4096;
    if (facets.size() > most_unchecked) throw_if_stopped(context);
    const std::size_t node = nodes_.size();
    Box& box = nodes_.emplace_back(Node{.facet = facets.front()}).box;
    for (const std::uint32_t facet : facets) {
        for (const glm::dvec3& corner : facets_[facet]) box.add(corner);
    }
    if (facets.size() == 1) return;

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
void Boundary<Facet>::search(const double& bound, const Cost& cost, const Visit& visit) const {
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
        const Node& node = nodes_[next.node];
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
typename Boundary<Facet>::Nearest Boundary<Facet>::nearest(const glm::dvec3& point, double limit) const {
    std::size_t best = 0;
    double bound = limit * limit;
    search(
        bound, [&](const Box& box) { return squared_distance(box, point); },
        [&](std::uint32_t facet) {
            const double squared = squared_distance(facets_[facet], point);
            if (squared < bound) best = facet;
            bound = std::min(bound, squared);
        });
    return {best, std::sqrt(bound)};
}

template <class Facet>
bool Boundary<Facet>::comes_within(const glm::dvec3& point, double distance) const {
    double bound = distance * distance;
    search(
        bound, [&](const Box& box) { return squared_distance(box, point); },
        [&](std::uint32_t facet) {
            if (squared_distance(facets_[facet], point) < bound) bound = -1;
        });
    return bound < 0;
}

template <class Facet>
bool Boundary<Facet>::encloses(const glm::dvec3& point) const {
    const auto misses = [&](const Box& box) -> double {
        return point.x > box.high.x || point.y < box.low.y || point.y > box.high.y || point.z < box.low.z ||
               point.z > box.high.z;
    };
    int winding = 0;
    search(1, misses, [&](std::uint32_t facet) { winding += crossing_ahead(facets_[facet], point); });
    return winding != 0;
}

template class Boundary<Segment>;
template class Boundary<Face>;

}  // namespace tafoni
