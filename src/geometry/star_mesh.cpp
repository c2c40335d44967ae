// Edge collapse by quadric errors (Garland and Heckbert, 1997). Each step takes the best of a few edges drawn
// at random (Wu and Kobbelt, 2002), which needs no heap.
#include "geometry/star_mesh.h"

#include <tafoni/core/random.h>

#include "core/math.h"
#include "core/work.h"
#include "geometry/half_edges.h"
#include "geometry/meshes.h"

#include <glm/geometric.hpp>

#include <map>
#include <numeric>

namespace tafoni {
namespace {

/// Draws a merged vertex towards those that it stands for, which keeps triangles even on flat faces.
constexpr double cohesion = 4e-4;
/// No collapse may leave a triangle worse than both it was and these: the sine of its angle to the ray from
/// the origin, and its height over its longest side.
constexpr float least_facing = 0.2F;
constexpr float least_plumpness = 0.06F;
/// A coarse mesh has few edges left, and each matters more.
constexpr int edges_drawn = 8;
constexpr int edges_drawn_when_coarse = 32;
constexpr std::size_t coarse_triangles = 600;
/// After this many refusals in a row, the two limits are halved.
constexpr int patience = 200;

/// The squared distance to some planes: x A x - 2 b x + c, with A symmetric.
struct Quadric {
    double xx, xy, xz, yy, yz, zz;
    glm::dvec3 b;
    double c;

    Quadric operator+(const Quadric& o) const {
        return {xx + o.xx, xy + o.xy, xz + o.xz, yy + o.yy, yz + o.yz, zz + o.zz, b + o.b, c + o.c};
    }

    [[nodiscard]] glm::dvec3 lowest_point() const {
        const glm::dvec3 x = {yy * zz - yz * yz, xz * yz - xy * zz, xy * yz - xz * yy};
        const glm::dvec3 y = {x.y, xx * zz - xz * xz, xy * xz - xx * yz};
        const glm::dvec3 z = {x.z, y.z, xx * yy - xy * xy};
        return (x * b.x + y * b.y + z * b.z) * (1 / (xx * x.x + xy * x.y + xz * x.z));
    }
};

std::vector<Quadric> quadrics_of(const Mesh& mesh) {
    std::vector<Quadric> quadrics(mesh.positions.size());
    for (const Triangle& triangle : mesh.triangles) {
        const glm::vec3& first = mesh.positions[triangle[0]];
        const glm::dvec3 n =
            glm::cross(mesh.positions[triangle[1]] - first, mesh.positions[triangle[2]] - first);
        const glm::dvec3 m = n * (1 / glm::length(n));
        const double offset = glm::dot(m, glm::dvec3(first));
        const Quadric plane = {n.x * m.x, n.x * m.y, n.x * m.z,  n.y * m.y,
                               n.y * m.z, n.z * m.z, n * offset, glm::dot(n, m) * offset * offset};
        for (const std::uint32_t vertex : triangle) quadrics[vertex] = quadrics[vertex] + plane;
    }
    for (std::size_t i = 0; i < quadrics.size(); ++i) {
        const glm::dvec3 point = mesh.positions[i];
        const double pull = cohesion * (quadrics[i].xx + quadrics[i].yy + quadrics[i].zz);
        quadrics[i] =
            quadrics[i] + Quadric{pull, 0, 0, pull, 0, pull, point * pull, glm::dot(point, point) * pull};
    }
    return quadrics;
}

/// At least 1 if the triangle meets both limits, and not positive if it faces the origin.
float soundness(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
    const glm::vec3 normal = glm::cross(b - a, c - a);
    const float height = glm::dot(normal, a);
    if (!(height > 0)) return 0;
    const float squared_area = glm::dot(normal, normal);
    const float longest = std::max({glm::dot(b - a, b - a), glm::dot(c - a, c - a), glm::dot(c - b, c - b)});
    return std::min(height * height / (squared_area * glm::dot(a, a) * (least_facing * least_facing)),
                    squared_area / (longest * longest * (least_plumpness * least_plumpness)));
}

class Simplifier {
public:
    explicit Simplifier(const Mesh& mesh)
        : positions_(mesh.positions),
          quadrics_(quadrics_of(mesh)),
          edges_(mesh.triangles, positions_.size()),
          live_(mesh.triangles.size()) {
        std::iota(live_.begin(), live_.end(), 0);
        places_ = live_;
    }

    void reduce_to(std::size_t triangles, const Context& context) {
        int refusals = 0;
        float standard = 1;
        while (live_.size() > triangles) {
            throw_if_stopped(context);
            // With fewer drawn, the best edge cannot stand in the way for ever.
            const int usual = live_.size() > coarse_triangles ? edges_drawn : edges_drawn_when_coarse;
            if (try_collapse(best_of(std::max(usual - refusals, 1)), standard)) {
                refusals = 0;
                standard = 1;
            } else if (++refusals % patience == 0) {
                standard /= 4;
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

    Collapse best_of(int draws) {
        Collapse best;
        double least_error = 1e300;
        for (int i = 0; i < draws; ++i) {
            const std::uint64_t corner = (random_.bits(draws_++) >> 32) * (3 * live_.size()) >> 32;
            const Edge edge = 3 * live_[corner / 3] + corner % 3;
            const Quadric sum = quadrics_[edges_.from(edge)] + quadrics_[edges_.to(edge)];
            const glm::dvec3 point = sum.lowest_point();
            const double error = sum.c - glm::dot(sum.b, point);
            if (error >= least_error) continue;
            least_error = error;
            best = {edge, point};
        }
        return best;
    }

    /// Whether the triangles that stay round the edge's start can have `point` in its place.
    [[nodiscard]] bool can_move(Edge edge, const glm::vec3& point, float standard) const {
        const Edge last = HalfEdges::next(edges_.twin(edge));
        for (Edge spoke = edges_.turned(edge); spoke != last; spoke = edges_.turned(spoke)) {
            const glm::vec3& b = positions_[edges_.to(spoke)];
            const glm::vec3& c = positions_[edges_.apex(spoke)];
            const float after = soundness(point, b, c);
            if (after < standard && after < soundness(positions_[edges_.from(edge)], b, c)) return false;
            if (after == 0) return false;
        }
        return true;
    }

    /// If all triangles still face out, the mesh is still a manifold, so its topology needs no check.
    bool try_collapse(const Collapse& collapse, float standard) {
        const Edge edge = collapse.edge;
        const Edge twin = edges_.twin(edge);
        const std::uint32_t kept = edges_.from(edge);
        const std::uint32_t lost = edges_.to(edge);
        for (const glm::vec3 point : {collapse.point, positions_[kept], positions_[lost]}) {
            if (!can_move(edge, point, standard) || !can_move(twin, point, standard)) continue;
            positions_[kept] = point;
            quadrics_[kept] = quadrics_[kept] + quadrics_[lost];
            edges_.collapse(edge);
            retire(edge / 3);
            retire(twin / 3);
            return true;
        }
        return false;
    }

    void retire(std::uint32_t triangle) {
        places_[live_.back()] = places_[triangle];
        live_[places_[triangle]] = live_.back();
        live_.pop_back();
    }

    std::vector<glm::vec3> positions_;
    std::vector<Quadric> quadrics_;
    HalfEdges edges_;
    std::vector<std::uint32_t> live_;
    /// Of each triangle in `live_`.
    std::vector<std::uint32_t> places_;
    Random random_{0};
    std::int64_t draws_ = 0;
};

}  // namespace

Mesh cube_sphere(int steps) {
    std::vector<float> tangents(steps + 1);
    for (int i = 0; i <= steps; ++i)
        tangents[i] = static_cast<float>(math::tan(math::pi / 4 * (2 * i - steps) / steps));
    Mesh mesh;
    std::map<std::array<int, 3>, std::uint32_t> on_borders;
    const auto vertex_at = [&](int face, int column, int row) {
        std::array<int, 3> node{};
        node[face % 3] = face < 3 ? steps : 0;
        node[(face + 1) % 3] = face < 3 ? column : row;
        node[(face + 2) % 3] = face < 3 ? row : column;
        std::uint32_t number = mesh.positions.size();
        if (std::min(column, row) == 0 || std::max(column, row) == steps)
            number = on_borders.try_emplace(node, number).first->second;
        if (number == mesh.positions.size())
            mesh.positions.push_back(
                glm::normalize(glm::vec3(tangents[node[0]], tangents[node[1]], tangents[node[2]])));
        return number;
    };
    Grid<std::uint32_t> nodes(steps + 1, steps + 1);
    for (int face = 0; face < 6; ++face) {
        for (int row = 0; row <= steps; ++row) {
            for (int column = 0; column <= steps; ++column) {
                const std::uint32_t here = nodes(column, row) = vertex_at(face, column, row);
                if (row == 0 || column == 0) continue;
                const std::uint32_t across = nodes(column - 1, row - 1);
                mesh.triangles.push_back({across, nodes(column, row - 1), here});
                mesh.triangles.push_back({across, here, nodes(column - 1, row)});
            }
        }
    }
    return mesh;
}

Mesh simplified_star(const Mesh& mesh, std::size_t triangles, const Context& context) {
    Simplifier simplifier(mesh);
    simplifier.reduce_to(std::max<std::size_t>(triangles, 12), context);
    return simplifier.mesh();
}

}  // namespace tafoni
