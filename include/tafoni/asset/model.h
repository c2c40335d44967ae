// A mesh with levels of detail, for instancing.
#pragma once

#include <tafoni/asset/scene.h>

namespace tafoni {

/// A mesh to instance many times. It fits within a radius of 1 about its origin.
struct Model {
    struct Level {
        std::shared_ptr<const Mesh> mesh;
        std::shared_ptr<const Material> material;
    };

    std::string name;
    /// Finest first. There is at least one.
    std::vector<Level> levels;
};

}  // namespace tafoni
