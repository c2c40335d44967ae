#include "io/scene_check.h"

#include "core/fail.h"
#include "geometry/meshes.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace tafoni::io {
namespace {

void require(bool holds, const Node& node, std::string_view otherwise) {
    if (!holds) fail(ErrorKind::bad_value, "The mesh '{}' cannot be written: {}.", node.name, otherwise);
}

void check_mesh(const Node& node) {
    const Mesh& mesh = *node.mesh;
    const std::size_t vertices = mesh.positions.size();
    const auto finite = [](const glm::vec3& p) {
        return std::isfinite(p.x) && std::isfinite(p.y) && std::isfinite(p.z);
    };
    const auto in_range = [&](const Triangle& t) { return std::max({t[0], t[1], t[2]}) < vertices; };
    require(mesh.normals.empty() || mesh.normals.size() == vertices, node,
            "it needs one normal a vertex, or none");
    require(mesh.uvs.empty() || mesh.uvs.size() == vertices, node, "it needs one UV a vertex, or none");
    require(mesh.tangents.empty() || (mesh.tangents.size() == vertices && !mesh.normals.empty()), node,
            "it needs one tangent and normal a vertex, or no tangents");
    require(std::all_of(mesh.positions.begin(), mesh.positions.end(), finite), node,
            "a position is not finite");
    require(std::all_of(mesh.triangles.begin(), mesh.triangles.end(), in_range), node,
            "a triangle names a vertex that it does not have");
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
