// Edge collapse by quadric errors (Garland and Heckbert, 1997). Each step collapses the best of a few
// randomly sampled edges (Wu and Kobbelt, 2002), which needs no heap.
#include "geometry/simplify.h"

#include <tafoni/core/random.h>

#include "core/random_stream.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/half_edges.h"
#include "geometry/meshes.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace tafoni {
namespace {

/// Pulls a merged vertex towards the vertices that it replaces, which keeps triangles even on flat faces.
constexpr double quadric_regularization = 4e-4;
/// The lower limits of a good triangle's *facing*, the cosine between its normal and the ray from the origin,
/// and of its *aspect*, its height over its longest side. A collapse may leave a triangle below them only if
/// it makes that triangle no worse.
constexpr float min_facing = 0.2F;
constexpr float min_aspect = 0.06F;
/// How many random edges compete for each collapse. A mesh of `coarse_triangles` or fewer samples more, since
/// each edge matters more.
constexpr int edges_sampled = 8;
constexpr int edges_sampled_when_coarse = 32;
constexpr std::size_t coarse_triangles = 600;
/// After this many refused collapses in a row, `min_facing` and `min_aspect` are in effect halved.
constexpr int refusals_before_relaxing = 200;
constexpr int refusals_per_withheld_sample = 40;
/// After this many, the mesh's topology is taken to allow no more collapses.
constexpr int refusals_before_giving_up = 5000;
/// A collapse away from its optimal point may add this many times the optimum's error.
constexpr double max_error_growth = 2;

/// A sum of squared distances to planes: x^T A x - 2 b^T x + c, with A symmetric.
struct Quadric {
    double xx, xy, xz, yy, yz, zz;
    glm::dvec3 b;
    double c;

    Quadric operator+(const Quadric& o) const {
        return {xx + o.xx, xy + o.xy, xz + o.xz, yy + o.yy, yz + o.yz, zz + o.zz, b + o.b, c + o.c};
    }

    /// How much the sum rises at `offset` from its minimum.
    [[nodiscard]] double growth(const glm::dvec3& offset) const {
        const auto [x, y, z] = std::array{offset.x, offset.y, offset.z};
        return xx * x * x + yy * y * y + zz * z * z + 2 * (xy * x * y + xz * x * z + yz * y * z);
    }

    /// Solves A x = b. The vectors are the columns of A's adjugate.
    [[nodiscard]] glm::dvec3 minimizer() const {
        const glm::dvec3 x = {yy * zz - yz * yz, xz * yz - xy * zz, xy * yz - xz * yy};
        const glm::dvec3 y = {x.y, xx * zz - xz * xz, xy * xz - xx * yz};
        const glm::dvec3 z = {x.z, y.z, xx * yy - xy * xy};
        return (x * b.x + y * b.y + z * b.z) * (1 / (xx * x.x + xy * x.y + xz * x.z));
    }
};

/// For each vertex, the area-weighted quadric of its triangles' planes, plus a weak pull towards the vertex
/// itself.
std::vector<Quadric> quadrics_of(const Mesh& mesh) {
    std::vector<Quadric> quadrics(mesh.positions.size());
    for (const Triangle& triangle : mesh.triangles) {
        const glm::vec3& first = mesh.positions[triangle[0]];
        // `n` has the length of twice the area, and `m` is the unit normal.
        const glm::dvec3 n =
            math::cross(mesh.positions[triangle[1]] - first, mesh.positions[triangle[2]] - first);
        const glm::dvec3 m = n * (1 / math::length(n));
        const double offset = math::dot(m, glm::dvec3(first));
        const Quadric plane = {n.x * m.x, n.x * m.y, n.x * m.z,  n.y * m.y,
                               n.y * m.z, n.z * m.z, n * offset, math::dot(n, m) * offset * offset};
        for (const std::uint32_t vertex : triangle) quadrics[vertex] = quadrics[vertex] + plane;
    }
    for (std::size_t i = 0; i < quadrics.size(); ++i) {
        const glm::dvec3 point = mesh.positions[i];
        const double pull = quadric_regularization * (quadrics[i].xx + quadrics[i].yy + quadrics[i].zz);
        quadrics[i] =
            quadrics[i] + Quadric{pull, 0, 0, pull, 0, pull, point * pull, math::dot(point, point) * pull};
    }
    return quadrics;
}

/// The smaller of (facing / min_facing)² and (aspect / min_aspect)². So it is at least 1 if the triangle
/// meets both limits. It is 0 if the triangle faces the origin.
float triangle_quality(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
    const glm::vec3 normal = math::cross(b - a, c - a);
    const float outwardness = math::dot(normal, a);
    if (!(outwardness > 0)) return 0;
    const float normal_squared = math::dot(normal, normal);
    const float longest_squared =
        std::max({math::dot(b - a, b - a), math::dot(c - a, c - a), math::dot(c - b, c - b)});
    return std::min(
        outwardness * outwardness / (normal_squared * math::dot(a, a) * (min_facing * min_facing)),
        normal_squared / (longest_squared * longest_squared * (min_aspect * min_aspect)));
}

/// The same measure for a mesh of any shape, where a triangle should keep facing along `old_normal`.
float quality_facing(const glm::dvec3& old_normal, const glm::dvec3& a, const glm::dvec3& b,
                     const glm::dvec3& c) {
    const glm::dvec3 normal = math::cross(b - a, c - a);
    const double normal_squared = math::dot(normal, normal);
    const double agreement = math::dot(normal, old_normal);
    if (!(agreement > min_facing * std::sqrt(normal_squared * math::dot(old_normal, old_normal)))) return 0;
    const double longest_squared =
        std::max({math::dot(b - a, b - a), math::dot(c - a, c - a), math::dot(c - b, c - b)});
    return static_cast<float>(normal_squared /
                              (longest_squared * longest_squared * (min_aspect * min_aspect)));
}

class QuadricSimplifier {
public:
    QuadricSimplifier(const Mesh& mesh, bool is_star)
        : is_star_(is_star),
          positions_(mesh.positions),
          quadrics_(quadrics_of(mesh)),
          edges_(mesh.triangles, positions_.size()),
          live_(mesh.triangles.size()) {
        std::iota(live_.begin(), live_.end(), 0);
        live_slots_ = live_;
    }

    void reduce_to(std::size_t triangles, const Context& context) {
        int refusals = 0;
        float min_quality = 1;
        while (live_.size() > triangles && (is_star_ || refusals < refusals_before_giving_up)) {
            throw_if_stopped(context);
            // After each refusal fewer edges are sampled, so that a cheap edge that cannot be collapsed does
            // not win every time.
            const int samples = live_.size() > coarse_triangles ? edges_sampled : edges_sampled_when_coarse;
            // A slender mesh refuses many collapses, and a careless one would cost it an end.
            const int withheld = is_star_ ? refusals : refusals / refusals_per_withheld_sample;
            if (try_collapse(cheapest_sampled_collapse(std::max(samples - withheld, 1)), min_quality)) {
                refusals = 0;
                min_quality = 1;
            } else if (++refusals % refusals_before_relaxing == 0) {
                min_quality /= 4;
            }
        }
    }

    [[nodiscard]] Mesh mesh() const { return compacted(positions_, edges_.triangles()); }

private:
    using Edge = HalfEdges::Edge;

    struct Collapse {
        Edge edge = 0;
        glm::vec3 point;
    };

    Collapse cheapest_sampled_collapse(int samples) {
        // Three passes, since branches and divisions in one would keep the samples from overlapping.
        std::array<Edge, edges_sampled_when_coarse> edges;
        for (int i = 0; i < samples; ++i) {
            const std::uint32_t corner = random_.below(3 * live_.size());
            edges[i] = 3 * live_[corner / 3] + corner % 3;
        }
        std::array<glm::dvec3, edges_sampled_when_coarse> points;
        std::array<double, edges_sampled_when_coarse> errors;
        for (int i = 0; i < samples; ++i) {
            const Quadric sum = quadrics_[edges_.from(edges[i])] + quadrics_[edges_.to(edges[i])];
            points[i] = sum.minimizer();
            // The quadric's value at its minimum, where A x = b.
            errors[i] = sum.c - math::dot(sum.b, points[i]);
        }
        int best = 0;
        double min_error = 1e300;
        for (int i = 0; i < samples; ++i) {
            const bool is_dearer = errors[i] >= min_error;
            best = is_dearer ? best : i;
            min_error = is_dearer ? min_error : errors[i];
        }
        return {edges[best], points[best]};
    }

    /// Whether the surviving triangles round the edge's start stay good enough if that vertex moves to
    /// `point`.
    [[nodiscard]] bool can_move(Edge edge, const glm::vec3& point, float min_quality) const {
        const Edge last = HalfEdges::next(edges_.twin(edge));
        for (Edge spoke = edges_.next_around_vertex(edge); spoke != last;
             spoke = edges_.next_around_vertex(spoke)) {
            const glm::vec3& b = positions_[edges_.to(spoke)];
            const glm::vec3& c = positions_[edges_.apex(spoke)];
            const glm::vec3& old = positions_[edges_.from(edge)];
            const auto quality_at = [&](const glm::vec3& a) {
                return is_star_ ? triangle_quality(a, b, c)
                                : quality_facing(math::cross(b - old, c - old), a, b, c);
            };
            const float after = quality_at(point);
            if (after == 0 || (after < min_quality && after < quality_at(old))) return false;
        }
        return true;
    }

    /// The link condition (Dey and others, 1999): a collapse keeps the topology if the edge's ends share only
    /// the two neighbours opposite the edge, and the edge is not part of a tetrahedron.
    [[nodiscard]] bool keeps_topology(Edge edge) const {
        const Edge twin = edges_.twin(edge);
        int shared = 0;
        int pairs = 0;
        for (Edge a = edges_.next_around_vertex(edge); a != edge; a = edges_.next_around_vertex(a)) {
            for (Edge b = edges_.next_around_vertex(twin); b != twin;
                 b = edges_.next_around_vertex(b), ++pairs)
                shared += edges_.to(a) == edges_.to(b) ? 1 : 0;
        }
        return shared == 2 && pairs > 4;
    }

    /// Whether merging at `point` errs far more than at the optimum. That would pull in a slender shape's
    /// ends.
    [[nodiscard]] bool is_far_worse(const glm::vec3& point, const Collapse& collapse,
                                    float min_quality) const {
        const Quadric sum = quadrics_[edges_.from(collapse.edge)] + quadrics_[edges_.to(collapse.edge)];
        const double least = std::abs(sum.c - math::dot(sum.b, sum.minimizer()));
        return sum.growth(glm::dvec3(point) - glm::dvec3(collapse.point)) * min_quality >
               max_error_growth * least;
    }

    /// Tries to merge the edge's ends at the optimal point, and then at either end. Returns whether it did.
    /// A star whose triangles still face outwards is still a manifold, so its topology needs no check.
    bool try_collapse(const Collapse& collapse, float min_quality) {
        const Edge edge = collapse.edge;
        if (!is_star_ && !keeps_topology(edge)) return false;
        const Edge twin = edges_.twin(edge);
        const std::uint32_t kept = edges_.from(edge);
        const std::uint32_t removed = edges_.to(edge);
        for (const glm::vec3 point : {collapse.point, positions_[kept], positions_[removed]}) {
            if (!is_star_ && is_far_worse(point, collapse, min_quality)) continue;
            if (!can_move(edge, point, min_quality) || !can_move(twin, point, min_quality)) continue;
            positions_[kept] = point;
            quadrics_[kept] = quadrics_[kept] + quadrics_[removed];
            edges_.collapse(edge);
            retire(edge / 3);
            retire(twin / 3);
            return true;
        }
        return false;
    }

    /// Removes the triangle from `live_`, by moving the last one into its slot.
    void retire(std::uint32_t triangle) {
        live_slots_[live_.back()] = live_slots_[triangle];
        live_[live_slots_[triangle]] = live_.back();
        live_.pop_back();
    }

    bool is_star_;
    std::vector<glm::vec3> positions_;
    std::vector<Quadric> quadrics_;
    HalfEdges edges_;
    /// The triangles that have not been collapsed.
    std::vector<std::uint32_t> live_;
    /// Each triangle's index in `live_`.
    std::vector<std::uint32_t> live_slots_;
    RandomStream random_{Random(0)};
};

}  // namespace

Mesh simplified_star(const Mesh& mesh, std::size_t triangles, const Context& context) {
    QuadricSimplifier simplifier(mesh, true);
    simplifier.reduce_to(std::max<std::size_t>(triangles, 12), context);
    return simplifier.mesh();
}

Mesh simplified_manifold(const Mesh& mesh, std::size_t triangles, const Context& context) {
    QuadricSimplifier simplifier(mesh, false);
    simplifier.reduce_to(std::max<std::size_t>(triangles, 4), context);
    return simplifier.mesh();
}

}  // namespace tafoni
