#include "rock/mining/cap.h"

#include "geometry/half_edges.h"
#include "geometry/outlines.h"
#include "geometry/triangulate.h"

#include <glm/geometric.hpp>

#include <numeric>

namespace tafoni::rock {
namespace {

using Edge = HalfEdges::Edge;

/// As shares of the spacing: an edge longer than the first is split, unless that would put a point nearer
/// than the second to another, or to the rim.
constexpr double longest_edge = 1.4;
constexpr double least_room = 0.45;
constexpr std::size_t most_inner_points = 2000;

/// Keeps a triangulation Delaunay by flips (Lawson, 1977) as points are added.
class Refiner {
public:
    Refiner(Cap& cap, std::span<const Loop> rim)
        : points_(cap.points), rim_(rim), edges_(cap.triangles, cap.points.size()) {
        std::vector<Edge> all(edges_.size());
        std::iota(all.begin(), all.end(), 0);
        relax(std::move(all));
    }

    void add_points(double spacing) {
        const std::size_t most = points_.size() + most_inner_points;
        for (std::size_t before = 0; before != points_.size();) {
            before = points_.size();
            for (Edge edge = 0; edge < edges_.size() && points_.size() < most; ++edge) {
                if (edges_.twin(edge) > edge || !wants_split(edge, spacing)) continue;
                const Edge twin = edges_.twin(edge);
                points_.emplace_back(middle(edge), 0);
                edges_.split(edge, points_.size() - 1);
                relax({HalfEdges::previous(edge), HalfEdges::previous(twin), edges_.size() - 5,
                       edges_.size() - 2});
            }
        }
    }

    [[nodiscard]] std::vector<Triangle> triangles() const { return edges_.triangles(); }

private:
    [[nodiscard]] glm::dvec2 at(std::uint32_t point) const { return points_[point]; }
    [[nodiscard]] glm::dvec2 middle(Edge edge) const {
        return (at(edges_.from(edge)) + at(edges_.to(edge))) / 2.0;
    }

    [[nodiscard]] bool wants_split(Edge edge, double spacing) const {
        const glm::dvec2 point = middle(edge);
        const double room = least_room * spacing;
        if (2 * glm::distance(point, at(edges_.from(edge))) < longest_edge * spacing) return false;
        for (const Edge side : {edge, edges_.twin(edge)}) {
            if (glm::distance(point, at(edges_.apex(side))) < room) return false;
        }
        for (const Loop& loop : rim_) {
            for (std::size_t i = 0, last = loop.size() - 1; i < loop.size(); last = i++) {
                if (squared_distance(Segment{on_ground(loop[last]), on_ground(loop[i])}, on_ground(point)) <
                    room * room)
                    return false;
            }
        }
        return true;
    }

    /// Whether the two angles across the edge sum to more than a half turn, and the other diagonal would do.
    [[nodiscard]] bool wants_flip(Edge edge) const {
        if (edges_.twin(edge) == HalfEdges::none) return false;
        const glm::dvec2 a = at(edges_.from(edge));
        const glm::dvec2 b = at(edges_.to(edge));
        const glm::dvec2 c = at(edges_.apex(edge));
        const glm::dvec2 d = at(edges_.apex(edges_.twin(edge)));
        const double first = cross(a - c, b - c) * glm::dot(b - d, a - d);
        const double second = glm::dot(a - c, b - c) * cross(b - d, a - d);
        return first + second < -1e-9 * (std::abs(first) + std::abs(second)) && cross(d - a, c - a) > 0 &&
               cross(c - b, d - b) > 0;
    }

    void relax(std::vector<Edge> doubtful) {
        // Rounding could send flips round in a circle.
        for (std::size_t flips_left = 100 * std::size_t{edges_.size()};
             !doubtful.empty() && flips_left > 0;) {
            const Edge edge = doubtful.back();
            doubtful.pop_back();
            if (!wants_flip(edge)) continue;
            const Edge twin = edges_.twin(edge);
            edges_.flip(edge);
            --flips_left;
            doubtful.insert(doubtful.end(), {edge, twin, HalfEdges::next(edge), HalfEdges::next(twin)});
        }
    }

    std::vector<glm::dvec3>& points_;
    std::span<const Loop> rim_;
    HalfEdges edges_;
};

}  // namespace

bool is_flat(const Face& face, double tolerance) {
    const auto& [a, b, c] = face;
    const double longest = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
    return glm::length(glm::cross(b - a, c - a)) <= longest * std::max(tolerance, 3e-6 * longest);
}

Cap flat_cap(std::span<const Loop> rim, double spacing, double tolerance) {
    Cap cap = {.triangles = triangulate(rim), .area = area_of(rim)};
    for (const Loop& loop : rim) {
        for (const glm::dvec2& corner : loop) cap.points.emplace_back(corner, 0);
    }
    cap.rim_size = cap.points.size();
    Refiner refiner(cap, rim);
    if (spacing > 0) refiner.add_points(spacing);
    cap.triangles = refiner.triangles();
    cap.is_sound = std::ranges::all_of(cap.triangles, [&](const Triangle& triangle) {
        const Face face = cap.face_of(triangle);
        return glm::cross(face[1] - face[0], face[2] - face[0]).z > 0 && !is_flat(face, tolerance);
    });
    return cap;
}

}  // namespace tafoni::rock
