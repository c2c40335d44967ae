#include "io/scene_check.h"

#include "core/fail.h"
#include "geometry/meshes.h"

#include <algorithm>
#include <cassert>
#include <unordered_set>

namespace tafoni::io {
namespace {

void require_of_node(bool condition, const Node& node, std::string_view problem) {
    if (!condition) fail(ErrorKind::bad_value, "The mesh '{}' cannot be written: {}.", node.name, problem);
}

void check_node_mesh(const Node& node) {
    const std::string_view flaw = flaw_of(*node.mesh);
    require_of_node(flaw.empty(), node, flaw);
}

}  // namespace

std::vector<const Image*> textures_of(const Material& material) {
    std::vector<const Image*> maps = {material.albedo.get(), material.normal.get(), material.orm.get()};
    for (const auto& submaterial : material.submaterials) {
        if (submaterial)
            maps.insert(maps.end(),
                        {submaterial->albedo.get(), submaterial->normal.get(), submaterial->orm.get()});
    }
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
        if (seen.insert(node.mesh.get()).second) check_node_mesh(node);
        for (const Image* map : textures_of(*node.material)) {
            require_of_node(map->size() > 0, node, "its texture has no pixels");
            require_of_node(!node.mesh->uvs.empty(), node, "it has a texture but no UVs");
        }
        checked.nodes.push_back(std::move(node));
    }
    return checked;
}

std::shared_ptr<const Mesh> transformed_mesh(const Node& node) {
    assert(node.mesh);
    if (node.transform == Transform{}) return node.mesh;
    return std::make_shared<const Mesh>(transformed(*node.mesh, node.transform));
}

}  // namespace tafoni::io
