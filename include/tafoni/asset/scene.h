// Meshes, PBR materials and scenes.
#pragma once

#include <tafoni/asset/image.h>
#include <tafoni/core/context.h>

#include <glm/ext/quaternion_double.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace tafoni {

/// Vertex indices, anticlockwise from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// Metres, right-handed, Y up.
struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;  ///< Of unit length. Empty, or one a vertex.
    std::vector<glm::vec2> uvs;      ///< (0, 0) is an image's top left corner. Empty, or one a vertex.
    /// XYZ is a unit vector towards growing u. A normal map's green points along w * cross(normal, tangent).
    /// Empty, or one a vertex.
    std::vector<glm::vec4> tangents;
    std::vector<Triangle> triangles;
    std::vector<glm::vec3> colors;  ///< Linear. They multiply the material's colour. Empty, or one a vertex.
    /// For a plant. X is how far a vertex sways, from 0 on the trunk to 1 at the farthest tip. Y is a phase
    /// from 0 to 1, which a limb shares with its leaves. Empty, or one a vertex.
    std::vector<glm::vec2> wind;
    /// The first triangle of each submesh but the first, ascending. Empty if one material covers the mesh.
    std::vector<std::uint32_t> submesh_starts;
};

struct Splat;

/// As in glTF's metallic-roughness model.
struct Material {
    std::string name;
    glm::vec4 color = {1, 1, 1, 1};  ///< Linear, with opacity. It multiplies `albedo`.
    float roughness = 1;
    float metalness = 0;
    std::shared_ptr<const Image> albedo;
    /// In the mesh's tangent space, with green up.
    std::shared_ptr<const Image> normal;
    /// Occlusion in red. Green multiplies `roughness`, and blue `metalness`.
    std::shared_ptr<const Image> orm;
    /// Whether its textures repeat along u, as a globe's do. Otherwise they clamp to their edges.
    bool wraps = false;
    /// Optional, for ground. A GLB file then shows the splat's tiling materials, tinted by `albedo`.
    std::function<Splat(const Context& context)> splat;
    bool is_tileable = false;  ///< Whether its textures repeat both ways, as bark's do.
    /// If above 0, the material is a cut-out: it is absent where the albedo's alpha is below this, and opaque
    /// elsewhere.
    float alpha_cutoff = 0;
    bool is_two_sided = false;
    float translucency = 0;  ///< The share of its light that comes through from behind, as in a leaf.
    /// The materials of a mesh's submeshes after the first, which has this one.
    std::vector<std::shared_ptr<const Material>> submaterials;
};

/// The materials that give ground its detail close up.
struct Splat {
    struct Tiling {
        Material material;  ///< With all three maps, which repeat both ways.
        double size = 1;    ///< The metres after which they repeat.
    };

    /// For each texel of the ground's albedo, an index into `tilings`.
    Grid<std::uint8_t> indices;
    /// Those that no texel names may be left empty.
    std::vector<Tiling> tilings;
};

/// Scales, then rotates, then translates.
struct Transform {
    glm::dvec3 translation = {0, 0, 0};
    glm::dquat rotation = {1, 0, 0, 0};  ///< Of unit length.
    double scale = 1;

    friend bool operator==(const Transform&, const Transform&) = default;
};

/// A mesh in a scene. Nodes may share meshes and materials.
struct Node {
    std::string name;
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Material> material;
    Transform transform;
};

struct Scene {
    std::vector<Node> nodes;
    /// Where the scene's (0, 0, 0) lies in the world. Vertices stay near it so that floats suffice.
    glm::dvec3 origin = {0, 0, 0};
    /// Whether a GLB file stores the nodes that share a mesh as one, with `EXT_mesh_gpu_instancing`. They
    /// lose their names, and some importers keep only the first.
    bool is_instanced = false;
};

}  // namespace tafoni
