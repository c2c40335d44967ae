// Prepares a scene (Y up, in metres) for 3D printing: watertight, Z up and in millimetres.
#pragma once

#include <tafoni/asset/layer.h>

namespace tafoni {

struct Printable {
    /// Closed meshes in millimetres, standing on Z = 0.
    Scene scene;
    glm::dvec3 size_in_mm = {0, 0, 0};  ///< The size of the print's bounding box.
    /// How many times larger the real object is than the print.
    double scale_denominator = 1;
};

/// Scales the scene so that the print's longest side is `longest_side` metres. With `is_terrain`, the scene
/// is a rectangle of terrain: only its first node, the ground, is kept, and gets walls and a base.
Printable printable(Scene scene, bool is_terrain, double longest_side, const LayerRequest& request);

}  // namespace tafoni
