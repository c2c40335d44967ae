// Keeps streamed tiles in array textures, a layer each, so that one call draws pieces of many tiles.
#pragma once

#include <tafoni/stream/frame.h>

#include "viewer/gl.h"

namespace tafoni::viewer {

class TileArrays {
public:
    /// The most tiles that a frame may use on this driver.
    static int max_tiles() { return gl::driver_limit(GL_MAX_ARRAY_TEXTURE_LAYERS); }

    /// Uploads the new tiles of a frame's pieces, in place of those that have gone longest unused, and
    /// returns them.
    std::vector<const TileMesh*> update(std::span<const Piece* const> pieces);
    /// The layer of a tile or a parent of the last frame.
    [[nodiscard]] int layer_of(const TileMesh& tile) const { return layers_.at(&tile); }

    /// Binds the arrays to the samplers of piece.glsl, ground.vert and ground.frag, on seven units.
    void bind(gl::Program& program, int first_unit) const;

private:
    struct Slot {
        /// Once this has expired, another tile may come to have the same address.
        std::weak_ptr<const TileMesh> tile;
        const TileMesh* address = nullptr;
        std::int64_t last_used = 0;  ///< A value of `frame_count_`.
    };

    /// Empties the arrays.
    void allocate(int layers);
    void upload(const TileMesh& tile, int layer) const;

    gl::Texture positions_, targets_, colors_, normals_, stony_weights_, soft_weights_, waters_;
    std::vector<Slot> slots_;
    std::map<const TileMesh*, int> layers_;
    std::int64_t frame_count_ = 0;
};

}  // namespace tafoni::viewer
