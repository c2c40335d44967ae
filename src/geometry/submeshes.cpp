#include "geometry/submeshes.h"

#include <cassert>
#include <map>

namespace tafoni {
namespace {

/// Calls `visit` with each vertex attribute of both meshes.
template <class Visit>
void for_each_attribute(Mesh& to, const Mesh& from, const Visit& visit) {
    visit(to.positions, from.positions);
    visit(to.normals, from.normals);
    visit(to.uvs, from.uvs);
    visit(to.tangents, from.tangents);
    visit(to.colors, from.colors);
    visit(to.wind, from.wind);
}

}  // namespace

std::span<const Triangle> submesh_triangles(const Mesh& mesh, std::size_t submesh) {
    assert(submesh < submesh_count(mesh));
    const std::size_t first = submesh == 0 ? 0 : mesh.submesh_starts[submesh - 1];
    const std::size_t end =
        submesh + 1 == submesh_count(mesh) ? mesh.triangles.size() : mesh.submesh_starts[submesh];
    return std::span(mesh.triangles).subspan(first, end - first);
}

Mesh extract_submesh(const Mesh& mesh, std::size_t submesh) {
    Mesh part;
    std::vector<std::uint32_t> copies(mesh.positions.size(), ~0U);
    for (Triangle triangle : submesh_triangles(mesh, submesh)) {
        for (std::uint32_t& vertex : triangle) {
            if (copies[vertex] == ~0U) {
                copies[vertex] = part.positions.size();
                for_each_attribute(part, mesh, [&](auto& values, const auto& source) {
                    if (!source.empty()) values.push_back(source[vertex]);
                });
            }
            vertex = copies[vertex];
        }
        part.triangles.push_back(triangle);
    }
    return part;
}

void append_mesh(Mesh& mesh, const Mesh& more) {
    assert(more.submesh_starts.empty());
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for_each_attribute(mesh, more, [](auto& values, const auto& added) {
        values.insert(values.end(), added.begin(), added.end());
    });
    for (const auto& [a, b, c] : more.triangles) mesh.triangles.push_back({first + a, first + b, first + c});
}

void append_submesh(Mesh& mesh, const Mesh& more) {
    if (more.triangles.empty()) return;
    if (!mesh.triangles.empty()) mesh.submesh_starts.push_back(mesh.triangles.size());
    append_mesh(mesh, more);
}

Scene with_submeshes_split(const Scene& scene) {
    Scene split = {.origin = scene.origin, .is_instanced = scene.is_instanced};
    std::map<const Mesh*, std::vector<std::shared_ptr<const Mesh>>> parts_of;
    for (const Node& node : scene.nodes) {
        if (!node.mesh || node.mesh->submesh_starts.empty() || !node.material) {
            split.nodes.push_back(node);
            continue;
        }
        auto& parts = parts_of[node.mesh.get()];
        while (parts.size() < submesh_count(*node.mesh))
            parts.push_back(std::make_shared<const Mesh>(extract_submesh(*node.mesh, parts.size())));
        for (std::size_t i = 0; i < parts.size(); ++i) {
            // The main material owns its submaterials, so an aliasing pointer keeps either alive.
            const std::shared_ptr<const Material> material(node.material,
                                                           &submesh_material(*node.material, i));
            split.nodes.push_back({i == 0 ? node.name : node.name + '_' + std::to_string(i), parts[i],
                                   material, node.transform});
        }
    }
    return split;
}

}  // namespace tafoni
