// The input of a planet's preview.
#pragma once

#include <tafoni/asset/image.h>

#include <glm/vec3.hpp>

#include <vector>

namespace tafoni {

/// A planet seen from far away, unlit. `render_globe` adds lighting and the atmosphere.
struct GlobeView {
    /// One side of it: a disc in the middle of a square picture. Pixels outside the disc repeat its edge.
    struct Face {
        /// Alpha is 0 on open water, and 255 on all else.
        Image color;
        /// X is right, Y up, and Z towards the eye.
        Grid<glm::vec3> normals;
    };

    /// The fraction of a picture's width that the disc takes.
    static constexpr float disc = 0.94F;

    /// The faces are drawn side by side, and all have one size.
    std::vector<Face> faces;
    bool has_air = true;  ///< Whether to draw an atmosphere.
};

}  // namespace tafoni
