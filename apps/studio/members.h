// Tells cereal the members of what goes into parcels. A struct is taken apart by a structured binding, which
// stops compiling when it gains a member.
#pragma once

#include <tafoni/asset/model.h>
#include <tafoni/asset/texture_set.h>

#include "stream/tile_mesh.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

namespace tafoni {

/// Passes each value as its bytes.
template <class Archive, class... Plain>
void as_bytes(Archive& archive, Plain&... values) {
    static_assert((std::is_trivially_copyable_v<Plain> && ...));
    archive(cereal::binary_data(&values, sizeof values)...);
}

template <class Archive, class Plain>
void as_byte_array(Archive& archive, std::vector<Plain>& values) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    std::size_t count = values.size();
    archive(count);
    values.resize(count);
    archive(cereal::binary_data(values.data(), count * sizeof(Plain)));
}

template <class Archive, class Plain>
void serialize(Archive& archive, Grid<Plain>& grid) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    int width = grid.width();
    int height = grid.height();
    archive(width, height);
    if constexpr (Archive::is_loading::value) grid = Grid<Plain>(width, height);
    archive(cereal::binary_data(grid.data(), grid.size() * sizeof(Plain)));
}

template <class Archive>
void serialize(Archive& archive, Mesh& mesh) {
    auto& [positions, normals, uvs, tangents, triangles, colors, wind, submesh_starts] = mesh;
    [&](auto&... arrays) { (as_byte_array(archive, arrays), ...); }(positions, normals, uvs, tangents,
                                                                    triangles, colors, wind, submesh_starts);
}

/// Its `splat` is only for files.
template <class Archive>
void serialize(Archive& archive, Material& material) {
    auto& [name, color, roughness, metalness, albedo, normal, orm, wraps, splat, is_tileable, alpha_cutoff,
           is_two_sided, translucency, submaterials] = material;
    as_bytes(archive, color);
    archive(name, roughness, metalness, albedo, normal, orm, wraps, is_tileable, alpha_cutoff, is_two_sided,
            translucency, submaterials);
}

template <class Archive>
void serialize(Archive& archive, Node& node) {
    auto& [name, mesh, material, transform] = node;
    archive(name, mesh, material);
    as_bytes(archive, transform);
}

template <class Archive>
void serialize(Archive& archive, Scene& scene) {
    auto& [nodes, origin, is_instanced] = scene;
    archive(nodes, is_instanced);
    as_bytes(archive, origin);
}

template <class Archive>
void serialize(Archive& archive, Model::Level& level) {
    auto& [mesh, material] = level;
    archive(mesh, material);
}

template <class Archive>
void serialize(Archive& archive, Model& model) {
    auto& [name, levels, collider, has_impostor] = model;
    archive(name, levels, collider, has_impostor);
}

template <class Archive>
void serialize(Archive& archive, TextureSet& maps) {
    auto& [relief, color, normal, occlusion, roughness, wraps] = maps;
    archive(relief.heights, color, normal, occlusion, roughness, wraps);
}

template <class Archive>
void serialize(Archive& archive, GroundTexture& texture) {
    auto& [maps, size] = texture;
    archive(maps, size);
}

namespace stream {

template <class Archive>
void serialize(Archive& archive, MeasuredTile& tile) {
    auto& [key, origin, positions, targets, color, normals, stones, stone_starts, materials, water] =
        static_cast<TileMesh&>(tile);
    as_bytes(archive, key, origin, stone_starts);
    as_byte_array(archive, stones);
    archive(positions, targets, color, normals, materials, water, tile.piece_metrics, tile.datum_corners,
            tile.min_height);
}

}  // namespace stream
}  // namespace tafoni
