// Mass properties and convex colliders of any closed mesh.
#pragma once

#include <tafoni/asset/scene.h>

#include <glm/mat3x3.hpp>

namespace tafoni {

struct MassProperties {
    double volume = 0;              ///< Cubic metres.
    double mass = 0;                ///< Kilograms.
    glm::dvec3 centre = {0, 0, 0};  ///< The centre of mass.
    /// The inertia tensor about the centre, along the mesh's own axes, in kg m².
    glm::dmat3 inertia = glm::dmat3(0);
    /// The mesh's extents along its principal axes of inertia, longest first.
    glm::dvec3 axes = {0, 0, 0};
};

/// For a closed mesh that faces out. `density` is in kilograms a cubic metre.
MassProperties mass_properties(const Mesh& mesh, double density);

/// A closed convex hull of at most `max_vertices` (12 to 256) of the mesh's vertices, with the same bounding
/// box. It may vary with Qhull's version.
Mesh convex_collider(const Mesh& mesh, int max_vertices = 64);

}  // namespace tafoni
