#include "rock/mining/cap.h"

#include "core/vector_math.h"
#include "geometry/half_edges.h"
#include "geometry/outlines.h"
#include "geometry/triangulate.h"

#include <cassert>
#include <numeric>

namespace tafoni::rock {
namespace {

using HalfEdgeId = HalfEdges::Edge;

/// As fractions of the wanted spacing of points: an edge longer than `max_cap_edge` is split, unless its
/// midpoint is within `min_cap_point_gap` of another point or of the rim.
constexpr double max_cap_edge = 1.4;
constexpr double min_cap_point_gap = 0.45;
constexpr std::size_t max_cap_interior_points = 2000;

/// Keeps a triangulation Delaunay by flips (Lawson, 1977) as points are added.
class DelaunayRefiner {
public:
    DelaunayRefiner(FractureCap& cap, std::span<const Loop> rim)
        : points_(cap.points), rim_(rim), edges_(cap.triangles, cap.points.size()) {
        std::vector<HalfEdgeId> all(edges_.size());
        std::iota(all.begin(), all.end(), 0);
        restore_delaunay(std::move(all));
    }

    /// Splits long interior edges at their midpoints until none can be split.
    void add_points(double spacing) {
        const std::size_t max_points = points_.size() + max_cap_interior_points;
        for (std::size_t before = 0; before != points_.size();) {
            before = points_.size();
            for (HalfEdgeId edge = 0; edge < edges_.size() && points_.size() < max_points; ++edge) {
                // Visit each interior edge once. A rim edge's twin is `none`, which is larger than any edge.
                if (edges_.twin(edge) > edge || !should_split(edge, spacing)) continue;
                const HalfEdgeId twin = edges_.twin(edge);
                points_.emplace_back(midpoint(edge), 0);
                edges_.split(edge, points_.size() - 1);
                // Recheck the four edges opposite the new point. Two belong to the old triangles. The others
                // are the second and fifth of the six half-edges that `split` appended.
                restore_delaunay({HalfEdges::previous(edge), HalfEdges::previous(twin), edges_.size() - 5,
                                  edges_.size() - 2});
            }
        }
    }

    [[nodiscard]] std::vector<Triangle> triangles() const { return edges_.triangles(); }

private:
    [[nodiscard]] glm::dvec2 position(std::uint32_t point) const { return points_[point]; }
    [[nodiscard]] glm::dvec2 midpoint(HalfEdgeId edge) const {
        return (position(edges_.from(edge)) + position(edges_.to(edge))) / 2.0;
    }

    [[nodiscard]] bool should_split(HalfEdgeId edge, double spacing) const {
        const glm::dvec2 point = midpoint(edge);
        const double min_gap = min_cap_point_gap * spacing;
        if (2 * math::distance(point, position(edges_.from(edge))) < max_cap_edge * spacing) return false;
        for (const HalfEdgeId side : {edge, edges_.twin(edge)}) {
            if (math::distance(point, position(edges_.apex(side))) < min_gap) return false;
        }
        for (const Loop& loop : rim_) {
            for (std::size_t i = 0, last = loop.size() - 1; i < loop.size(); last = i++) {
                if (squared_distance(Segment{on_ground(loop[last]), on_ground(loop[i])}, on_ground(point)) <
                    min_gap * min_gap)
                    return false;
            }
        }
        return true;
    }

    /// The Delaunay test: true if the two angles opposite the edge sum to more than 180 degrees, and flipping
    /// the edge would invert no triangle.
    [[nodiscard]] bool should_flip(HalfEdgeId edge) const {
        if (edges_.twin(edge) == HalfEdges::none) return false;
        const glm::dvec2 a = position(edges_.from(edge));
        const glm::dvec2 b = position(edges_.to(edge));
        const glm::dvec2 c = position(edges_.apex(edge));
        const glm::dvec2 d = position(edges_.apex(edges_.twin(edge)));
        // The sum of these has the sign of sin(C + D) = sin C cos D + cos C sin D, for the angles at c and d.
        const double sin_c_cos_d = cross(a - c, b - c) * math::dot(b - d, a - d);
        const double cos_c_sin_d = math::dot(a - c, b - c) * cross(b - d, a - d);
        return sin_c_cos_d + cos_c_sin_d < -1e-9 * (std::abs(sin_c_cos_d) + std::abs(cos_c_sin_d)) &&
               cross(d - a, c - a) > 0 && cross(c - b, d - b) > 0;
    }

    void restore_delaunay(std::vector<HalfEdgeId> pending) {
        // The number of flips is bounded, since rounding could make them cycle.
        for (std::size_t flips_left = 100 * std::size_t{edges_.size()}; !pending.empty() && flips_left > 0;) {
            const HalfEdgeId edge = pending.back();
            pending.pop_back();
            if (!should_flip(edge)) continue;
            const HalfEdgeId twin = edges_.twin(edge);
            edges_.flip(edge);
            --flips_left;
            pending.insert(pending.end(), {edge, twin, HalfEdges::next(edge), HalfEdges::next(twin)});
        }
    }

    std::vector<glm::dvec3>& points_;
    std::span<const Loop> rim_;
    HalfEdges edges_;
};

}  // namespace

bool is_degenerate(const Face& face, double tolerance) {
    const auto& [a, b, c] = face;
    const double longest = std::max({math::distance(a, b), math::distance(b, c), math::distance(c, a)});
    return math::length(math::cross(b - a, c - a)) <= longest * std::max(tolerance, 3e-6 * longest);
}

FractureCap triangulate_cap(std::span<const Loop> rim, double spacing, double tolerance) {
    assert(!rim.empty());
    FractureCap cap = {.triangles = triangulate(rim), .area = area_of(rim)};
    for (const Loop& loop : rim) {
        for (const glm::dvec2& corner : loop) cap.points.emplace_back(corner, 0);
    }
    cap.rim_size = cap.points.size();
    DelaunayRefiner refiner(cap, rim);
    if (spacing > 0) refiner.add_points(spacing);
    cap.triangles = refiner.triangles();
    cap.is_valid = std::ranges::all_of(cap.triangles, [&](const Triangle& triangle) {
        const Face face = cap.face_of(triangle);
        return math::cross(face[1] - face[0], face[2] - face[0]).z > 0 && !is_degenerate(face, tolerance);
    });
    return cap;
}

}  // namespace tafoni::rock
