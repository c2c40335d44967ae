// `seat_on_mesh`: sets the heights of stones so that they rest on a triangle mesh, with Y up. Each model has
// contact points around its base. A stone is seated when one of them is on the ground and none is above it.
#include <tafoni/scatter/layers.h>

#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/facet_bvh.h"
#include "platform/float_mode.h"
#include "scatter/world.h"

namespace tafoni {
namespace {

/// A bounding volume hierarchy of the mesh's triangles projected onto the plane Y = 0, which finds the
/// triangle above or below a point.
FacetBvh<Face> flattened_faces(const Mesh& ground) {
    std::vector<Face> faces = facets_of(ground);
    for (Face& face : faces) {
        for (glm::dvec3& corner : face) corner.y = 0;
    }
    return FacetBvh<Face>(std::move(faces));
}

/// The height of the mesh above or below `position`, or NaN outside the mesh.
double mesh_height_at(const Mesh& ground, const FacetBvh<Face>& flattened, const glm::dvec3& position) {
    constexpr double tolerance = 1e-6;
    const glm::dvec3 point = {position.x, 0, position.z};
    const auto [facet, distance] = flattened.nearest(point, tolerance);
    if (distance >= tolerance) return NAN;
    // Intersect the vertical line through `point` with the triangle's plane.
    const glm::dvec3 normal = area_normal(ground, ground.triangles[facet]);
    return math::dot(glm::dvec3(ground.positions[ground.triangles[facet][0]]) - point, normal) / normal.y;
}

}  // namespace

/// `origin` is the world position of the mesh's (0, 0, 0). Stones beside the mesh keep their heights.
void seat_on_mesh(const Scatter& scatter, std::span<Stone> stones, const Mesh& ground,
                  const glm::dvec3& origin, const Context& context) {
    const StandardFloatMode mode;
    const FacetBvh<Face> flattened = flattened_faces(ground);
    const auto height_at = [&](const glm::dvec3& contact) {
        return origin.y + mesh_height_at(ground, flattened, contact - origin);
    };
    parallel_for(context, stones.size(), [&](std::size_t index) {
        Transform& transform = stones[index].transform;
        const double height = scatter::seated_height(
            scatter.world().model_set.contact_points(stones[index].model), transform, {0, 1, 0}, height_at);
        if (!std::isnan(height)) transform.translation.y = height;
    });
}

}  // namespace tafoni
