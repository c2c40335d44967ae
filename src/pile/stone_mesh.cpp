#include "pile/stone_mesh.h"

#include "core/random_stream.h"
#include "core/vector_math.h"
#include "geometry/shading.h"

#include <algorithm>
#include <cassert>

namespace tafoni::pile {
namespace {

/// A planar projection of one side of a stone into UV space.
struct PlanarChart {
    glm::dvec3 right;  ///< The direction of increasing U.
    glm::dvec3 down;   ///< The direction of increasing V.
    double scale = 1;
    glm::dvec2 offset = {0, 0};

    [[nodiscard]] glm::dvec2 uv_of(const glm::dvec3& point) const {
        return glm::dvec2(math::dot(point, right), math::dot(point, down)) * scale + offset;
    }

    /// Fits `points` at a random spot within `area`, at `wanted_scale` or the largest scale that fits.
    void fit_into(std::span<const glm::dvec3> points, const Rectangle& area, double wanted_scale,
                  RandomStream& rng) {
        glm::dvec2 low = uv_of(points.front());
        glm::dvec2 high = low;
        for (const glm::dvec3& point : points)
            low = glm::min(low, uv_of(point)), high = glm::max(high, uv_of(point));
        const glm::dvec2 max_scales = (area.high - area.low) / (high - low);
        scale = std::min({wanted_scale, max_scales.x, max_scales.y});
        const glm::dvec2 position_in_area = {rng.uniform(), rng.uniform()};
        offset = area.low - low * scale + (area.high - area.low - (high - low) * scale) * position_in_area;
    }
};

/// In a `Polytope`, exactly three faces meet at each corner. A slot is a face's index, 0 to 2, at a corner.
class StoneMesher {
public:
    StoneMesher(const Polytope& stone, const StoneMeshOptions& options, const Random& random)
        : stone_(stone), crease_cosine_(options.crease_cosine), corner_vertices_(stone.corners().size()) {
        points_.reserve(stone.corners().size());
        for (const Polytope::Corner& corner : stone.corners())
            points_.push_back(corner.point * options.scale);
        RandomStream rng(random);
        lay_out_charts(options, rng);
        faces_.reserve(stone.faces().size());
        for (const Plane& plane : stone.faces()) {
            const glm::dvec3 normal = math::normalize(plane.normal / options.scale);
            faces_.push_back({normal, 0, chart_facing(normal)});
        }
        measure_faces();
    }

    Mesh finish() && {
        const std::size_t expected_vertices = 5 * points_.size() / 2;
        mesh_.positions.reserve(expected_vertices), mesh_.normals.reserve(expected_vertices);
        mesh_.uvs.reserve(expected_vertices), mesh_.tangents.reserve(expected_vertices);
        mesh_.triangles.reserve(stone_.triangles());
        for (std::size_t corner = 0; corner < points_.size(); ++corner) add_vertices(corner);
        std::vector<std::uint32_t> loop;
        for (std::size_t face = 0; face < faces_.size(); ++face) {
            loop.clear();
            stone_.walk(face, [&](Polytope::Index corner, int slot) {
                loop.push_back(corner_vertices_[corner][slot]);
            });
            add_triangles(loop);
        }
        return std::move(mesh_);
    }

private:
    struct ShadedFace {
        glm::dvec3 normal;
        double area;
        int chart;  ///< An index into `charts_`.
    };

    /// Two charts along each axis. The last two map to the swatch's top, and the others to its side.
    void lay_out_charts(const StoneMeshOptions& options, RandomStream& rng) {
        const glm::dvec3 up = math::normalize(options.up / options.scale);
        // Align the charts with a broad side face. A face near the centre is broad, and the second term
        // penalises faces that point up or down.
        const auto broadest_side = std::ranges::min_element(stone_.faces(), {}, [&](const Plane& face) {
            return face.offset + 10 * std::abs(math::dot(face.normal, options.up));
        });
        const glm::dvec3 front = perpendicular_to(up, broadest_side->normal / options.scale);
        axes_ = {front, math::cross(up, front), up};
        const double wanted_scale =
            options.coverage * (options.swatch.top.high.x - options.swatch.top.low.x) / 2;
        for (int side = 0; side < 6; ++side) {
            const glm::dvec3 outwards = axes_[side / 2] * (side % 2 == 0 ? 1.0 : -1.0);
            const glm::dvec3 down = side < 4 ? -up : front;
            charts_[side] = {math::cross(outwards, down), down};
            charts_[side].fit_into(points_, side < 4 ? options.swatch.side : options.swatch.top, wanted_scale,
                                   rng);
        }
    }

    /// The chart that faces most nearly along `normal`: 2 * axis, plus 1 for the negative direction.
    [[nodiscard]] int chart_facing(const glm::dvec3& normal) const {
        const glm::dvec3 along = normal * axes_;
        const glm::dvec3 size = glm::abs(along);
        const int axis = size.z >= std::max(size.x, size.y) ? 2 : size.y > size.x ? 1 : 0;
        return 2 * axis + (along[axis] < 0 ? 1 : 0);
    }

    /// Sums each face's area by the shoelace formula, one edge at a time.
    void measure_faces() {
        for (std::size_t corner = 0; corner < points_.size(); ++corner) {
            const auto& [point, next, faces] = stone_.corners()[corner];
            for (int edge = 0; edge < 3; ++edge) {
                ShadedFace& face = faces_[faces[edge]];
                face.area += math::dot(math::cross(points_[corner], points_[next[edge]]), face.normal) / 2;
            }
        }
    }

    /// Weighted by area, so that broad faces stay flat and the narrow ones between them look rounded.
    [[nodiscard]] glm::vec3 normal_at(std::size_t corner, const ShadedFace& own) const {
        glm::dvec3 sum(0);
        for (const Polytope::Index index : stone_.corners()[corner].faces) {
            const ShadedFace& face = faces_[index];
            if (&face == &own || math::dot(face.normal, own.normal) > crease_cosine_)
                sum += face.normal * face.area;
        }
        return math::normalize(sum);
    }

    /// Adds a vertex for each of a corner's three faces, merging those with the same UV and normal.
    void add_vertices(std::size_t corner) {
        const std::size_t first = mesh_.positions.size();
        for (int slot = 0; slot < 3; ++slot) {
            const ShadedFace& face = faces_[stone_.corners()[corner].faces[slot]];
            const PlanarChart& chart = charts_[face.chart];
            const glm::vec3 normal = normal_at(corner, face);
            const glm::vec2 uv = chart.uv_of(points_[corner]);
            std::size_t vertex = first;
            while (vertex < mesh_.uvs.size() && (mesh_.uvs[vertex] != uv || mesh_.normals[vertex] != normal))
                ++vertex;
            corner_vertices_[corner][slot] = vertex;
            if (vertex < mesh_.uvs.size()) continue;
            mesh_.positions.emplace_back(points_[corner]);
            mesh_.normals.push_back(normal);
            mesh_.uvs.push_back(uv);
            // The tangent is the direction on the surface along which V is constant.
            mesh_.tangents.emplace_back(perpendicular_to(normal, math::cross(normal, glm::vec3(chart.down))),
                                        1);
        }
    }

    /// Ear clipping that takes the best-shaped ear each time, since a fan over nearly collinear corners has
    /// slivers.
    void add_triangles(std::vector<std::uint32_t>& loop) {
        assert(loop.size() >= 3);
        const auto ear_at = [&](std::size_t i) -> Triangle {
            return {loop[i == 0 ? loop.size() - 1 : i - 1], loop[i], loop[i + 1 == loop.size() ? 0 : i + 1]};
        };
        // Proportional to (area / sum of squared sides)^2, which is highest for an equilateral triangle.
        const auto quality = [&](const Triangle& ear) {
            const glm::vec3 in = mesh_.positions[ear[1]] - mesh_.positions[ear[0]];
            const glm::vec3 out = mesh_.positions[ear[2]] - mesh_.positions[ear[1]];
            const glm::vec3 area = math::cross(in, out);
            const float sides = math::dot(in, in) + math::dot(out, out) + math::dot(in + out, in + out);
            return math::dot(area, area) / (sides * sides);
        };
        while (loop.size() > 3) {
            std::size_t best = 0;
            float best_quality = -1;
            for (std::size_t i = 0; i < loop.size(); ++i) {
                if (const float value = quality(ear_at(i)); value > best_quality)
                    best_quality = value, best = i;
            }
            mesh_.triangles.push_back(ear_at(best));
            loop.erase(loop.begin() + static_cast<std::ptrdiff_t>(best));
        }
        mesh_.triangles.push_back(ear_at(1));
    }

    const Polytope& stone_;
    double crease_cosine_;
    std::vector<glm::dvec3> points_;  ///< The stone's corners, in the mesh's space.
    glm::dmat3 axes_;  ///< The projection box's axes, as columns. The last is the bedding's normal.
    std::array<PlanarChart, 6> charts_;
    std::vector<ShadedFace> faces_;
    /// For each corner, the vertex that each of its faces uses.
    std::vector<std::array<std::uint32_t, 3>> corner_vertices_;
    Mesh mesh_;
};

}  // namespace

Mesh mesh_stone(const Polytope& stone, const StoneMeshOptions& options, const Random& random) {
    return StoneMesher(stone, options, random).finish();
}

}  // namespace tafoni::pile
