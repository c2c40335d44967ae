#include "rock/skin/shrink_wrap.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "geometry/star_mesh.h"
#include "rock/skin/chipping.h"

namespace tafoni::rock {
namespace {

/// Quads along each side of a cube face. Each spans several voxels, so that the voxels' steps do not show.
constexpr int wrap_resolution = 8;
/// The radius at which a vertex stops if it meets no voxel.
constexpr double min_wrap_radius = 0.45;
/// The fraction of the voxels behind each plane of the convex envelope. The thinnest spikes are left outside.
constexpr double envelope_quantile = 0.996;
/// Chunkiness fills hollows: at 1, a vertex stops `max_bridging` of the way from the skeleton out to its
/// envelope. Roundness at 1 then moves it `max_rounding` of the way to a sphere.
constexpr double max_bridging = 0.9;
constexpr double max_rounding = 0.65;
constexpr double rounded_radius = 0.95;  ///< The radius of that sphere.

/// A convex envelope of the skeleton, as planes. Each is its normal divided by its distance from the origin.
std::vector<glm::dvec3> envelope_of(const Skeleton& skeleton) {
    std::vector<glm::dvec3> planes;
    for (const glm::dvec3 normal : cube_sphere(2).positions)
        planes.push_back(normal / std::max(skeleton.support(normal, envelope_quantile), min_wrap_radius));
    return planes;
}

/// The distance from the origin at which a vertex stops, as it moves inwards along `ray`.
double stopping_radius(const Skeleton& skeleton, std::span<const glm::dvec3> envelope, const RockShape& shape,
                       const glm::dvec3& ray) {
    double inverse_envelope_radius = 0;
    for (const glm::dvec3& plane : envelope)
        inverse_envelope_radius = std::max(inverse_envelope_radius, math::dot(plane, ray));
    const double skeleton_radius =
        std::min(std::max(skeleton.surface_distance(ray), min_wrap_radius), 1 / inverse_envelope_radius);
    return math::mix(math::mix(skeleton_radius, 1 / inverse_envelope_radius,
                               max_bridging * shape.chunkiness * shape.chunkiness),
                     rounded_radius, max_rounding * shape.roundness);
}

}  // namespace

ShrinkWrap::ShrinkWrap(const Skeleton& skeleton, const RockShape& shape) {
    const std::vector<glm::dvec3> envelope = envelope_of(skeleton);
    for (int face = 0; face < 6; ++face) {
        faces_[face] = {wrap_resolution + 1, wrap_resolution + 1};
        for (int vertex = 0; vertex < (wrap_resolution + 1) * (wrap_resolution + 1); ++vertex) {
            const glm::ivec2 position = {vertex % (wrap_resolution + 1), vertex / (wrap_resolution + 1)};
            glm::dvec3 on_cube;
            on_cube[face % 3] = face < 3 ? 1 : -1;
            on_cube[(face + 1) % 3] = 2.0 * position.x / wrap_resolution - 1;
            on_cube[(face + 2) % 3] = 2.0 * position.y / wrap_resolution - 1;
            const double radius = stopping_radius(skeleton, envelope, shape, math::normalize(on_cube));
            // Store |on_cube| / radius and not the radius. For a flat surface that ratio is linear across the
            // cube's face, so bilinear interpolation keeps flat areas flat.
            faces_[face](position.x, position.y) = static_cast<float>(math::length(on_cube) / radius);
        }
    }
}

RadialSurface ShrinkWrap::sample(const Vec3Batch& rays) const {
    RadialSurface surface = uncut_sphere();
    for (int i = 0; i < rays.count; ++i) {
        // A bilinear cube map look-up.
        const glm::vec3 ray = rays[i];
        const int axis = longest_axis(ray);
        const float major_component = std::abs(ray[axis]);
        const Grid<float>& face = faces_[ray[axis] > 0 ? axis : axis + 3];
        const glm::vec2 position =
            (glm::vec2(ray[(axis + 1) % 3], ray[(axis + 2) % 3]) / major_component + 1.0F) *
            (0.5F * wrap_resolution);
        const glm::ivec2 vertex = glm::min(glm::ivec2(position), wrap_resolution - 1);
        const glm::vec2 t = position - glm::vec2(vertex);
        const auto row = [&](int y) { return math::mix(face(vertex.x, y), face(vertex.x + 1, y), t.x); };
        surface.inverse_radius[i] = major_component * math::mix(row(vertex.y), row(vertex.y + 1), t.y);
    }
    return surface;
}

}  // namespace tafoni::rock
