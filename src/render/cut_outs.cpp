#include "render/cut_outs.h"

#include "geometry/submeshes.h"

namespace tafoni::render {
namespace {

bool is_cut_out(const Material& material) {
    return material.alpha_cutoff > 0 && material.albedo;
}

const HoleMask* mask_of(const Material& material, HoleMasks& masks) {
    if (!is_cut_out(material)) return nullptr;
    const Image& albedo = *material.albedo;
    const auto [entry, is_new] = masks.try_emplace({&albedo, material.alpha_cutoff, material.is_tileable});
    if (!is_new) return &entry->second;
    entry->second = {
        {albedo.width(), albedo.height()}, material.is_tileable, std::vector<bool>(albedo.size())};
    std::transform(albedo.begin(), albedo.end(), entry->second.is_hole.begin(), [&](const Pixel& texel) {
        return static_cast<float>(texel.alpha) < 255 * material.alpha_cutoff;
    });
    return &entry->second;
}

}  // namespace

bool has_cut_out(const Node& node) {
    if (!node.material || node.mesh->uvs.empty()) return false;
    for (std::size_t i = 0; i < submesh_count(*node.mesh); ++i) {
        if (is_cut_out(submesh_material(*node.material, i))) return true;
    }
    return false;
}

MeshHoles::MeshHoles(const Node& node, HoleMasks& masks) {
    const Mesh& mesh = *node.mesh;
    for (std::size_t i = 0; i < submesh_count(mesh); ++i) {
        const HoleMask* mask = mask_of(submesh_material(*node.material, i), masks);
        for (const auto& [a, b, c] : submesh_triangles(mesh, i))
            triangles_.push_back({{mesh.uvs[b] - mesh.uvs[a], mesh.uvs[c] - mesh.uvs[a], mesh.uvs[a]}, mask});
    }
}

}  // namespace tafoni::render
