#include "rock/skin/shrink_wrap.h"

#include "core/math.h"
#include "geometry/star_mesh.h"
#include "rock/skin/chipping.h"

#include <glm/geometric.hpp>

namespace tafoni::rock {
namespace {

/// Quads along a face. Each spans several cells, so that their steps do not show.
constexpr int steps = 8;
/// Where a vertex stops that meets nothing.
constexpr double least_radius = 0.45;
/// The envelope leaves out this share of the cells on each side, and so the thinnest spikes.
constexpr double envelope_share = 0.996;
/// Ours: full chunkiness stops a vertex this share of the way from a hollow's floor out to the envelope, and
/// full roundness then takes it this share of the way to a ball.
constexpr double most_bridging = 0.9;
constexpr double most_rounding = 0.65;

/// Planes round the skeleton, each as its normal over its distance.
std::vector<glm::dvec3> envelope_of(const Skeleton& skeleton) {
    std::vector<glm::dvec3> planes;
    for (const glm::dvec3 normal : cube_sphere(2).positions)
        planes.push_back(normal / std::max(skeleton.support(normal, envelope_share), least_radius));
    return planes;
}

double stopping_radius(const Skeleton& skeleton, std::span<const glm::dvec3> envelope, const RockShape& shape,
                       const glm::dvec3& ray) {
    double nearness = 0;
    for (const glm::dvec3& plane : envelope) nearness = std::max(nearness, glm::dot(plane, ray));
    const double met = std::min(std::max(skeleton.reach(ray), least_radius), 1 / nearness);
    return math::mix(math::mix(met, 1 / nearness, most_bridging * shape.chunkiness * shape.chunkiness), 0.95,
                     most_rounding * shape.roundness);
}

}  // namespace

ShrinkWrap::ShrinkWrap(const Skeleton& skeleton, const RockShape& shape) {
    const std::vector<glm::dvec3> envelope = envelope_of(skeleton);
    for (int face = 0; face < 6; ++face) {
        faces_[face] = {steps + 1, steps + 1};
        for (int node = 0; node < (steps + 1) * (steps + 1); ++node) {
            const glm::ivec2 place = {node % (steps + 1), node / (steps + 1)};
            glm::dvec3 on_cube;
            on_cube[face % 3] = face < 3 ? 1 : -1;
            on_cube[(face + 1) % 3] = 2.0 * place.x / steps - 1;
            on_cube[(face + 2) % 3] = 2.0 * place.y / steps - 1;
            const double radius = stopping_radius(skeleton, envelope, shape, glm::normalize(on_cube));
            // Along the ray to the cube, a plane's nearness is linear, so flat quads stay flat.
            faces_[face](place.x, place.y) = static_cast<float>(glm::length(on_cube) / radius);
        }
    }
}

Carving ShrinkWrap::along(const Vectors& rays) const {
    Carving carving = uncut();
    for (int i = 0; i < batch_size; ++i) {
        const glm::vec3 ray = rays[i];
        const int axis = longest_axis(ray);
        const float depth = std::abs(ray[axis]);
        const Grid<float>& face = faces_[ray[axis] > 0 ? axis : axis + 3];
        const glm::vec2 place =
            (glm::vec2(ray[(axis + 1) % 3], ray[(axis + 2) % 3]) / depth + 1.0F) * (0.5F * steps);
        const glm::ivec2 node = glm::min(glm::ivec2(place), steps - 1);
        const glm::vec2 share = place - glm::vec2(node);
        const auto row = [&](int y) { return math::mix(face(node.x, y), face(node.x + 1, y), share.x); };
        carving.nearness[i] = depth * math::mix(row(node.y), row(node.y + 1), share.y);
    }
    return carving;
}

}  // namespace tafoni::rock
