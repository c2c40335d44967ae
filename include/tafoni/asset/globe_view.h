#pragma once

#include <tafoni/asset/image.h>

#include <glm/vec3.hpp>

#include <vector>

namespace tafoni {

/// A planet as it is seen from far away, to be lit and given its air.
struct GlobeView {
    /// One side of it: a disc in the middle of a square picture. Pixels outside the disc repeat its edge.
    struct Face {
        /// Alpha is 0 on open water, and 255 on all else.
        Image color;
        /// X is right, Y up, and Z towards the eye.
        Grid<glm::vec3> normals;
    };

    /// The share of a picture's width that the disc takes.
    static constexpr float disc = 0.94F;

    /// They stand side by side, and are of one size.
    std::vector<Face> faces;
    bool has_air = true;
};

}  // namespace tafoni
