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
constexpr double least_radius = 0.4;

}  // namespace

ShrinkWrap::ShrinkWrap(const Skeleton& skeleton) {
    for (int face = 0; face < 6; ++face) {
        faces_[face] = {steps + 1, steps + 1};
        for (int node = 0; node < (steps + 1) * (steps + 1); ++node) {
            const glm::ivec2 place = {node % (steps + 1), node / (steps + 1)};
            glm::dvec3 on_cube;
            on_cube[face % 3] = face < 3 ? 1 : -1;
            on_cube[(face + 1) % 3] = 2.0 * place.x / steps - 1;
            on_cube[(face + 2) % 3] = 2.0 * place.y / steps - 1;
            const double radius = std::max(skeleton.reach(glm::normalize(on_cube)), least_radius);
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
