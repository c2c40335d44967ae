#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/context.h>

#include "rock/pose.h"
#include "rock/skin/skin.h"

namespace tafoni::rock {

/// One level of detail.
struct Level {
    Mesh mesh;
    /// From the stretched body frame to the mesh's.
    Affine placing;
    /// The part of its maps kept for a fresh break.
    Rectangle fresh_uvs;
    /// The width of its maps, or 0.
    int pixels = 0;
};

/// A welded mesh of the skin in the body frame, with as many of `triangles` as a closed mesh can have.
Mesh mesh_skin(const Skin& skin, int triangles, const Context& context);

Mesh stretched(const Mesh& body, const Skin& skin);

/// Unwraps, places and shades a mesh of the skin.
Level finish_level(const Mesh& body, const Skin& skin, const Pose& pose, int pixels, bool flat,
                   const Context& context);

}  // namespace tafoni::rock
