#include "pile/rock_tracer.h"

#include "core/vector_math.h"
#include "geometry/meshes.h"
#include "geometry/outlines.h"
#include "geometry/vectors.h"

#include <cassert>

namespace tafoni::pile {
namespace {

std::vector<Plane> scaled_planes(const Polytope& stone, const glm::dvec3& scale) {
    std::vector<Plane> planes;
    for (const auto& [normal, offset] : stone.faces()) {
        const double length = math::length(normal / scale);
        planes.push_back({normal / scale / length, offset / length});
    }
    return planes;
}

std::vector<Segment> box_diagonals(std::span<const TracedRock> rocks) {
    std::vector<Segment> diagonals;
    diagonals.reserve(rocks.size());
    for (const TracedRock& rock : rocks) diagonals.push_back({rock.bounds().low, rock.bounds().high});
    return diagonals;
}

/// The barycentric coordinates of the point's projection onto a triangle.
glm::vec3 projected_barycentrics(const Mesh& mesh, const Triangle& triangle, const glm::vec3& point) {
    const glm::vec3 a = mesh.positions[triangle[0]] - point;
    const glm::vec3 b = mesh.positions[triangle[1]] - point;
    const glm::vec3 c = mesh.positions[triangle[2]] - point;
    const glm::vec3 normal = math::cross(b - a, c - a);
    return glm::vec3(math::dot(math::cross(b, c), normal), math::dot(math::cross(c, a), normal),
                     math::dot(math::cross(a, b), normal)) /
           math::dot(normal, normal);
}

}  // namespace

TracedShape::TracedShape(const Polytope& stone, const glm::dvec3& scale, Mesh stone_mesh)
    : mesh(std::move(stone_mesh)),
      planes(scaled_planes(stone, scale)),
      bounds(bounds_of(mesh)),
      face_starts(stone.faces().size() + 1) {
    // The mesh lists its triangles face by face, and a face of n corners has n - 2.
    for (const Polytope::Corner& corner : stone.corners()) {
        for (const Polytope::Index face : corner.faces) ++face_starts[face + 1];
    }
    for (std::size_t i = 1; i < face_starts.size(); ++i) face_starts[i] += face_starts[i - 1] - 2;
    assert(face_starts.back() == mesh.triangles.size());
}

RockPoint rock_point_at(const TracedRock& rock, const glm::dvec3& point) {
    const TracedShape& shape = *rock.shape;
    const Mesh& mesh = shape.mesh;
    const glm::vec3 local = rock.to_local(point);
    const std::size_t face = shape.planes.plane_at(local);
    // Rounding may leave the point just outside every triangle of the face, so take the nearest to holding
    // it.
    Triangle triangle = mesh.triangles[shape.face_starts[face]];
    glm::vec3 weights = {1, 0, 0};
    float best = -1e30F;
    for (std::uint32_t i = shape.face_starts[face]; i < shape.face_starts[face + 1] && best < 0; ++i) {
        const glm::vec3 trial = projected_barycentrics(mesh, mesh.triangles[i], local);
        if (min_component(trial) > best)
            best = min_component(trial), weights = trial, triangle = mesh.triangles[i];
    }
    const glm::dvec3 normal = area_normal(mesh, triangle);
    const double uv_area = std::abs(
        cross(mesh.uvs[triangle[1]] - mesh.uvs[triangle[0]], mesh.uvs[triangle[2]] - mesh.uvs[triangle[0]]));
    return {math::normalize(interpolate(mesh.normals, triangle, weights)), math::normalize(normal),
            glm::vec3(interpolate(mesh.tangents, triangle, weights)),
            interpolate(mesh.uvs, triangle, weights),
            std::sqrt(uv_area / math::length(normal)) / rock.radius};
}

RockTracer::RockTracer(std::vector<TracedRock> rocks, const Context& context)
    : rocks_(std::move(rocks)), boxes_(box_diagonals(rocks_), context) {}

double RockTracer::entry_to(std::uint32_t rock, const glm::dvec3& origin, const glm::dvec3& direction) const {
    const TracedRock& traced = rocks_[rock];
    const glm::vec2 span = traced.shape->planes.clip_line(traced.to_local(origin), direction);
    return span.x <= span.y && span.y > 0 ? span.x * traced.radius : 1e300;
}

std::optional<RockTracer::RockHit> RockTracer::first_hit(const glm::dvec3& origin,
                                                         const glm::dvec3& direction, double reach) const {
    std::optional<RockHit> hit;
    const auto visit = [&](std::uint32_t rock) {
        const double distance = entry_to(rock, origin, direction);
        if (distance < reach) reach = distance, hit = {rock, distance};
    };
    boxes_.along_ray(origin, direction, reach, std::ref(visit));
    return hit;
}

bool RockTracer::is_blocked(std::uint32_t own, const glm::dvec3& origin, const glm::dvec3& direction,
                            double reach) const {
    // A hugely negative reach ends the search.
    const auto visit = [&](std::uint32_t rock) {
        if (rock != own && entry_to(rock, origin, direction) < reach) reach = -1e300;
    };
    boxes_.along_ray(origin, direction, reach, std::ref(visit));
    return reach < 0;
}

}  // namespace tafoni::pile
