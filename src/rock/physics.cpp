// Mass properties and convex colliders of closed meshes.
#include <tafoni/rock/physics.h>

#include "core/fail.h"
#include "core/vector_math.h"
#include "geometry/hull.h"
#include "geometry/meshes.h"
#include "geometry/moments.h"
#include "platform/float_mode.h"

namespace tafoni {

MassProperties mass_properties(const Mesh& mesh, double density) {
    const StandardFloatMode mode;
    const glm::dvec3 origin = bounds_of(mesh).centre();
    const Moments moments = moments_of(mesh, origin);
    if (!(moments.volume > 0))
        fail(ErrorKind::bad_value,
             "The mesh encloses no volume, or faces inwards. Give a closed one that faces out.");
    const glm::dmat3 covariance = moments.covariance();
    const double mass = density * moments.volume;
    // The inertia tensor is mass * (trace(C) I - C), where C is the covariance of position.
    const glm::dmat3 inertia =
        (glm::dmat3(covariance[0][0] + covariance[1][1] + covariance[2][2]) - covariance) * mass;
    const glm::dvec3 lengths = longest_first(extents_along(mesh, principal_axes(covariance).directions));
    return {moments.volume, mass, origin + moments.centre(), inertia, lengths};
}

Mesh convex_collider(const Mesh& mesh, int max_vertices) {
    const StandardFloatMode mode;
    if (max_vertices < 12 || max_vertices > 256)
        fail(ErrorKind::bad_value, "A collider cannot have at most {} vertices. Give from 12 to 256.",
             max_vertices);
    return convex_hull(mesh.positions, max_vertices);
}

}  // namespace tafoni
