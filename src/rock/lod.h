// Builds one level of detail of a rock: samples and simplifies the skin, then adds UVs, normals and tangents.
//
// The skin is the rock's procedural surface, with one point on each ray from the centre (it is star-shaped).
// It is defined in the body frame, where the rock is roughly a unit ball. The stretched body frame scales
// that to the rock's proportions.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/context.h>

#include "rock/pose.h"
#include "rock/skin/skin.h"

namespace tafoni::rock {

/// One level of detail.
struct RockLod {
    Mesh mesh;
    /// From the stretched body frame to the mesh's own space, in metres.
    Affine body_to_mesh;
    /// The fresh-break patch: the UV rectangle reserved for the inner faces of fragments.
    Rectangle fresh_uvs;
    /// The width of the texture maps, or 0 for none.
    int pixels = 0;
};

/// A welded mesh of the skin in the body frame. Its triangle count is `triangles` rounded down to even, as a
/// closed mesh requires.
Mesh mesh_skin(const Skin& skin, int triangles, const Context& context);

/// Scales a mesh from the body frame to the stretched body frame.
Mesh stretched(const Mesh& body, const Skin& skin);

/// Unwraps and poses a mesh from `mesh_skin`, and adds normals and tangents. `flat` asks for flat shading.
RockLod finish_lod(const Mesh& body, const Skin& skin, const PoseTransform& pose, int pixels, bool flat,
                   const Context& context);

}  // namespace tafoni::rock
