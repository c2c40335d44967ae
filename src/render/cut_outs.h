// Tells where a ray passes through the holes of a mesh's cut-out materials.
#pragma once

#include <tafoni/asset/scene.h>

#include <glm/common.hpp>
#include <glm/mat3x2.hpp>

#include <map>

namespace tafoni::render {

/// Whether the node's material has any holes.
bool has_cut_out(const Node& node);

/// A bit for each texel of an albedo, which is set at a hole. In a forest this is read many times for each
/// ray, and unlike the albedo it fits in the processor's cache.
struct HoleMask {
    glm::ivec2 size;
    bool is_tileable;
    std::vector<bool> is_hole;
};

/// The masks of a scene's materials.
using HoleMasks = std::map<std::tuple<const Image*, float, bool>, HoleMask>;

class MeshHoles {
public:
    /// Adds the masks that it needs to `masks`, which must outlive it.
    MeshHoles(const Node& node, HoleMasks& masks);

    /// `u` and `v` are the weights of the triangle's second and third corners.
    [[nodiscard]] bool is_hole(unsigned triangle, float u, float v) const {
        const auto& [to_uv, mask] = triangles_[triangle];
        if (!mask) return false;
        glm::vec2 uv = to_uv * glm::vec3(u, v, 1);
        if (mask->is_tileable) uv = glm::fract(uv);
        const glm::ivec2 texel =
            glm::clamp(glm::ivec2(uv * glm::vec2(mask->size)), glm::ivec2(0), mask->size - 1);
        return mask->is_hole[texel.y * mask->size.x + texel.x];
    }

private:
    struct MappedTriangle {
        glm::mat3x2 to_uv;
        const HoleMask* mask;  ///< Null if it is solid.
    };

    std::vector<MappedTriangle> triangles_;
};

}  // namespace tafoni::render
