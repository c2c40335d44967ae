#include "viewer/tile_arrays.h"

#include "asset/tile_look.h"

#include <cassert>

namespace tafoni::viewer {
namespace {

constexpr int least_tile_layers = 128;

/// The weights of four materials, from `first` on.
Image packed_weights(const Grid<MaterialWeights>& weights, GroundMaterial first) {
    Image packed(weights.width(), weights.height());
    std::ranges::transform(weights, packed.begin(),
                           [i = static_cast<int>(first)](const MaterialWeights& all) {
                               return Pixel{all[i], all[i + 1], all[i + 2], all[i + 3]};
                           });
    return packed;
}

}  // namespace

void TileArrays::allocate(int layers) {
    const auto array = [&](int cells, GLint format) {
        return gl::make_texture_array(cells + 1, layers, format, GL_CLAMP_TO_EDGE);
    };
    positions_ = array(mesh_cells, GL_RGB32F);
    targets_ = array(mesh_cells, GL_RGB32F);
    colors_ = array(tile_cells, GL_SRGB8_ALPHA8);
    normals_ = array(tile_cells, GL_RGBA8);
    stony_weights_ = array(mesh_cells, GL_RGBA8);
    soft_weights_ = array(mesh_cells, GL_RGBA8);
    waters_ = array(mesh_cells, GL_RGBA8);
    slots_.assign(layers, {});
    layers_.clear();
}

void TileArrays::upload(const TileMesh& tile, int layer) const {
    static const Image dry(mesh_cells + 1, mesh_cells + 1, dry_water_texel);
    assert(tile.materials.size() > 0);
    gl::fill_layer(positions_, layer, tile.positions);
    gl::fill_layer(targets_, layer, tile.targets);
    gl::fill_layer(colors_, layer, tile.color);
    gl::fill_layer(normals_, layer, tile.normals);
    gl::fill_layer(stony_weights_, layer, packed_weights(tile.materials, GroundMaterial::rock));
    gl::fill_layer(soft_weights_, layer, packed_weights(tile.materials, GroundMaterial::soil));
    gl::fill_layer(waters_, layer, tile.water.size() > 0 ? tile.water : dry);
}

std::vector<const TileMesh*> TileArrays::update(std::span<const Piece* const> pieces) {
    std::map<const TileMesh*, const std::shared_ptr<const TileMesh>*> needed;
    for (const Piece* piece : pieces) {
        needed[piece->tile.get()] = &piece->tile;
        if (piece->parent) needed[piece->parent.get()] = &piece->parent;
    }
    const auto count = static_cast<int>(needed.size());
    assert(count <= max_tiles());
    if (slots_.empty() || count > std::ssize(slots_))
        allocate(std::clamp(count + count / 2, least_tile_layers, max_tiles()));

    ++frame_count_;
    for (Slot& slot : slots_) {
        if (slot.tile.expired()) layers_.erase(std::exchange(slot, {}).address);
        if (needed.contains(slot.address)) slot.last_used = frame_count_;
    }
    std::vector<const TileMesh*> uploaded;
    for (const auto& [address, tile] : needed) {
        if (layers_.contains(address)) continue;
        const auto slot = std::ranges::min_element(slots_, {}, &Slot::last_used);
        layers_.erase(std::exchange(*slot, {*tile, address, frame_count_}).address);
        upload(*address, layers_[address] = static_cast<int>(slot - slots_.begin()));
        uploaded.push_back(address);
    }
    return uploaded;
}

void TileArrays::bind(gl::Program& program, int first_unit) const {
    int unit = first_unit;
    const auto bind_array = [&](const char* sampler, GLuint array) {
        program.bind(sampler, unit++, array, GL_TEXTURE_2D_ARRAY);
    };
    bind_array("positions", positions_);
    bind_array("targets", targets_);
    bind_array("colors", colors_);
    bind_array("normals", normals_);
    bind_array("stony_weights", stony_weights_);
    bind_array("soft_weights", soft_weights_);
    bind_array("waters", waters_);
}

}  // namespace tafoni::viewer
