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
    /// Set for a plant, of which only the trunk stops a player. It is convex, or has no triangles if nothing
    /// does.
    std::shared_ptr<const Mesh> collider;
    /// Whether the last level is a few planes, which are nothing without their maps.
    bool has_impostor = false;

    [[nodiscard]] bool is_plant() const { return collider != nullptr; }
};

}  // namespace tafoni
