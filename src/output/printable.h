#pragma once

#include <tafoni/asset/layer.h>

namespace tafoni {

struct Printable {
    /// Closed meshes in millimetres, standing on Z = 0.
    Scene scene;
    glm::dvec3 millimetres = {0, 0, 0};
    /// How many times larger the real thing is.
    double reduction = 1;
};

/// The scene with its longest side `size` metres. Of a window it keeps the ground, with walls and a base.
Printable printable(Scene scene, bool is_window, double size, const LayerRequest& request);

}  // namespace tafoni
