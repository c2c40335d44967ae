#include "pile/stone_mesh.h"

#include "geometry/shading.h"
#include "rock/dice.h"

#include <algorithm>

namespace tafoni::pile {
namespace {

using Index = Polytope::Index;

/// A flat projection of one side of a stone onto the maps.
struct Chart {
    glm::dvec3 right;
    glm::dvec3 down;
    double scale = 1;
    glm::dvec2 offset = {0, 0};

    [[nodiscard]] glm::dvec2 uv_of(const glm::dvec3& point) const {
        return glm::dvec2(glm::dot(point, right), glm::dot(point, down)) * scale + offset;
    }

    /// Somewhere in `room`, smaller than `wanted_scale` only if it must be.
    void place(std::span<const glm::dvec3> points, const Rectangle& room, double wanted_scale,
               rock::Dice& dice) {
        glm::dvec2 low = uv_of(points.front());
        glm::dvec2 high = low;
        for (const glm::dvec3& point : points)
            low = glm::min(low, uv_of(point)), high = glm::max(high, uv_of(point));
        const glm::dvec2 fits = (room.high - room.low) / (high - low);
        scale = std::min({wanted_scale, fits.x, fits.y});
        const glm::dvec2 share = {dice.uniform(), dice.uniform()};
        offset = room.low - low * scale + (room.high - room.low - (high - low) * scale) * share;
    }
};

class Mesher {
public:
    Mesher(const Polytope& stone, const Finish& finish, const Random& random)
        : stone_(stone), crease_cosine_(finish.crease_cosine), vertices_(stone.corners().size()) {
        points_.reserve(stone.corners().size());
        for (const Polytope::Corner& corner : stone.corners()) points_.push_back(corner.point * finish.scale);
        rock::Dice dice(random);
        lay_charts(finish, dice);
        faces_.reserve(stone.faces().size());
        for (const Plane& plane : stone.faces()) {
            const glm::dvec3 normal = glm::normalize(plane.normal / finish.scale);
            faces_.push_back({normal, 0, chart_facing(normal)});
        }
        measure_faces();
    }

    Mesh finish() && {
        const std::size_t usual_vertices = 5 * points_.size() / 2;
        mesh_.positions.reserve(usual_vertices), mesh_.normals.reserve(usual_vertices);
        mesh_.uvs.reserve(usual_vertices), mesh_.tangents.reserve(usual_vertices);
        mesh_.triangles.reserve(stone_.triangles());
        for (std::size_t corner = 0; corner < points_.size(); ++corner) add_vertices(corner);
        std::vector<std::uint32_t> loop;
        for (std::size_t face = 0; face < faces_.size(); ++face) {
            loop.clear();
            stone_.walk(face, [&](Index corner, int place) { loop.push_back(vertices_[corner][place]); });
            add_triangles(loop);
        }
        return std::move(mesh_);
    }

private:
    struct Face {
        glm::dvec3 normal;
        double area;
        int chart;
    };

    /// Two along each axis. The last two look onto the bedding, and the others across it.
    void lay_charts(const Finish& finish, rock::Dice& dice) {
        const glm::dvec3 up = glm::normalize(finish.up / finish.scale);
        const auto nearest_side = std::ranges::min_element(stone_.faces(), {}, [&](const Plane& face) {
            return face.offset + 10 * std::abs(glm::dot(face.normal, finish.up));
        });
        const glm::dvec3 front = square_to(up, nearest_side->normal / finish.scale);
        axes_ = {front, glm::cross(up, front), up};
        const double wanted_scale =
            finish.coverage * (finish.swatch.top.high.x - finish.swatch.top.low.x) / 2;
        for (int side = 0; side < 6; ++side) {
            const glm::dvec3 outwards = axes_[side / 2] * (side % 2 == 0 ? 1.0 : -1.0);
            const glm::dvec3 down = side < 4 ? -up : front;
            charts_[side] = {glm::cross(outwards, down), down};
            charts_[side].place(points_, side < 4 ? finish.swatch.side : finish.swatch.top, wanted_scale,
                                dice);
        }
    }

    [[nodiscard]] int chart_facing(const glm::dvec3& normal) const {
        const glm::dvec3 along = normal * axes_;
        const glm::dvec3 size = glm::abs(along);
        const int axis = size.z >= std::max(size.x, size.y) ? 2 : size.y > size.x ? 1 : 0;
        return 2 * axis + (along[axis] < 0 ? 1 : 0);
    }

    void measure_faces() {
        for (std::size_t corner = 0; corner < points_.size(); ++corner) {
            const auto& [point, next, faces] = stone_.corners()[corner];
            for (int edge = 0; edge < 3; ++edge) {
                Face& face = faces_[faces[edge]];
                face.area += glm::dot(glm::cross(points_[corner], points_[next[edge]]), face.normal) / 2;
            }
        }
    }

    /// By area, so that broad faces stay flat and the narrow ones between them look rounded.
    [[nodiscard]] glm::vec3 normal_at(std::size_t corner, const Face& own) const {
        glm::dvec3 sum(0);
        for (const Index number : stone_.corners()[corner].faces) {
            const Face& face = faces_[number];
            if (&face == &own || glm::dot(face.normal, own.normal) > crease_cosine_)
                sum += face.normal * face.area;
        }
        return glm::normalize(sum);
    }

    void add_vertices(std::size_t corner) {
        const std::size_t first = mesh_.positions.size();
        for (int place = 0; place < 3; ++place) {
            const Face& face = faces_[stone_.corners()[corner].faces[place]];
            const Chart& chart = charts_[face.chart];
            const glm::vec3 normal = normal_at(corner, face);
            const glm::vec2 uv = chart.uv_of(points_[corner]);
            std::size_t vertex = first;
            while (vertex < mesh_.uvs.size() && (mesh_.uvs[vertex] != uv || mesh_.normals[vertex] != normal))
                ++vertex;
            vertices_[corner][place] = vertex;
            if (vertex < mesh_.uvs.size()) continue;
            mesh_.positions.emplace_back(points_[corner]);
            mesh_.normals.push_back(normal);
            mesh_.uvs.push_back(uv);
            // The direction on the surface in which v stays the same.
            mesh_.tangents.emplace_back(square_to(normal, glm::cross(normal, glm::vec3(chart.down))), 1);
        }
    }

    /// Clips the stoutest ear each time, since a fan over corners that are nearly in line has slivers.
    void add_triangles(std::vector<std::uint32_t>& loop) {
        const auto ear_at = [&](std::size_t i) -> Triangle {
            return {loop[i == 0 ? loop.size() - 1 : i - 1], loop[i], loop[i + 1 == loop.size() ? 0 : i + 1]};
        };
        const auto stoutness = [&](const Triangle& ear) {
            const glm::vec3 in = mesh_.positions[ear[1]] - mesh_.positions[ear[0]];
            const glm::vec3 out = mesh_.positions[ear[2]] - mesh_.positions[ear[1]];
            const glm::vec3 area = glm::cross(in, out);
            const float sides = glm::dot(in, in) + glm::dot(out, out) + glm::dot(in + out, in + out);
            return glm::dot(area, area) / (sides * sides);
        };
        while (loop.size() > 3) {
            std::size_t best = 0;
            float stoutest = -1;
            for (std::size_t i = 0; i < loop.size(); ++i) {
                if (const float value = stoutness(ear_at(i)); value > stoutest) stoutest = value, best = i;
            }
            mesh_.triangles.push_back(ear_at(best));
            loop.erase(loop.begin() + static_cast<std::ptrdiff_t>(best));
        }
        mesh_.triangles.push_back(ear_at(1));
    }

    const Polytope& stone_;
    double crease_cosine_;
    std::vector<glm::dvec3> points_;
    glm::dmat3 axes_;
    std::array<Chart, 6> charts_;
    std::vector<Face> faces_;
    /// For each corner, the vertex that each of its faces uses.
    std::vector<std::array<std::uint32_t, 3>> vertices_;
    Mesh mesh_;
};

}  // namespace

Mesh mesh_of(const Polytope& stone, const Finish& finish, const Random& random) {
    return Mesher(stone, finish, random).finish();
}

}  // namespace tafoni::pile
