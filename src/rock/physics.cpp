#include <tafoni/rock/physics.h>

#include "core/fail.h"
#include "core/float_mode.h"
#include "geometry/hull.h"
#include "geometry/meshes.h"
#include "geometry/moments.h"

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
    const glm::dmat3 inertia =
        (glm::dmat3(covariance[0][0] + covariance[1][1] + covariance[2][2]) - covariance) * mass;
    const glm::dvec3 axes = longest_first(extents_along(mesh, principal_axes(covariance).directions));
    return {moments.volume, mass, origin + moments.centre(), inertia, axes};
}

Mesh convex_collider(const Mesh& mesh, int most_vertices) {
    const StandardFloatMode mode;
    if (most_vertices < 12 || most_vertices > 256)
        fail(ErrorKind::bad_value, "A collider cannot have at most {} vertices. Give from 12 to 256.",
             most_vertices);
    return convex_hull(mesh.positions, most_vertices);
}

}  // namespace tafoni
