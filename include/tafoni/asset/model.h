#pragma once

#include <tafoni/asset/scene.h>

namespace tafoni {

/// Something to place many times. It lies within 1 of its origin.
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
