#include "io/scene_check.h"

#include "core/fail.h"
#include "geometry/meshes.h"

#include <algorithm>
#include <unordered_set>

namespace tafoni::io {
namespace {

void require(bool holds, const Node& node, std::string_view otherwise) {
    if (!holds) fail(ErrorKind::bad_value, "The mesh '{}' cannot be written: {}.", node.name, otherwise);
}

void check_mesh(const Node& node) {
    const std::string_view flaw = flaw_of(*node.mesh);
    require(flaw.empty(), node, flaw);
}

}  // namespace

std::vector<const Image*> maps_of(const Material& material) {
    std::vector<const Image*> maps = {material.albedo.get(), material.normal.get(), material.orm.get()};
    std::erase(maps, nullptr);
    return maps;
}

Scene checked_scene(const Scene& scene) {
    // Without a material of its own, a glTF mesh would be drawn as metal.
    const auto plain = std::make_shared<const Material>(Material{.name = "plain"});
    std::unordered_set<const Mesh*> seen;
    Scene checked = {.origin = scene.origin, .is_instanced = scene.is_instanced};
    for (Node node : scene.nodes) {
        if (!node.mesh || node.mesh->triangles.empty()) continue;
        if (node.name.empty()) node.name = fmt::format("mesh_{}", checked.nodes.size());
        if (!node.material) node.material = plain;
        if (seen.insert(node.mesh.get()).second) check_mesh(node);
        for (const Image* map : maps_of(*node.material)) {
            require(map->size() > 0, node, "its texture has no pixels");
            require(!node.mesh->uvs.empty(), node, "it has a texture but no UVs");
        }
        checked.nodes.push_back(std::move(node));
    }
    return checked;
}

std::shared_ptr<const Mesh> placed_mesh(const Node& node) {
    if (node.transform == Transform{}) return node.mesh;
    return std::make_shared<const Mesh>(transformed(*node.mesh, node.transform));
}

}  // namespace tafoni::io
