// Renders land (a planet, or endless terrain on a plane): geomorphed ground, water, stones and sky.
//
// The input is a `Frame` from the terrain streamer: a list of pieces, each a square part of one tile's mesh.
// A piece's four corner weights blend its vertices, colours and normals in from the coarser parent tile's.
#pragma once

#include <tafoni/stream/streamer.h>

#include "viewer/stone_renderer.h"

namespace tafoni::viewer {

class LandRenderer {
public:
    /// The metres to which a plane is drawn. The plane is curved like the Earth, so that its edge lies below
    /// the horizon.
    static constexpr double horizon = 200000;

    LandRenderer();

    /// The camera and the sun in one frame.
    struct FrameCamera {
        View view;
        /// The unit vector towards the sun.
        glm::dvec3 sun = {0, 1, 0};
        /// Metres above the ground.
        double clearance = 0;
        /// Seconds, which animate the waves.
        double time = 0;
    };

    /// Load the models of the frame's stones into this before calling `draw`.
    [[nodiscard]] StoneRenderer& stones() { return stones_; }
    [[nodiscard]] const StoneRenderer& stones() const { return stones_; }

    void draw(const RenderTarget& target, const Frame& frame, const FrameCamera& frame_camera,
              const Land& land, const DisplaySettings& display);

private:
    /// A tile's data as textures. The vertex shader fetches its vertices from `positions` and `targets`.
    struct GpuTile {
        /// The textures are freed once the streamer has released the tile, or the tile has long been out of
        /// view.
        std::weak_ptr<const TileMesh> tile;
        gl::Texture positions;
        gl::Texture targets;  ///< Each vertex's position on the parent tile's mesh.
        gl::Texture color;
        gl::Texture normals;
        std::int64_t last_drawn = 0;  ///< A value of `frame_count_`.
    };

    const GpuTile& upload(const std::shared_ptr<const TileMesh>& tile);
    void bind_tile(const Piece& piece, const View& view, const Surface& surface);
    void draw_pieces(std::span<const Piece* const> pieces, const View& view, const Surface& surface);

    gl::Program program_;
    SkyRenderer sky_;
    StoneRenderer stones_;
    gl::VertexArray grid_;  ///< Has only indices: every piece is drawn with the same grid.
    gl::Buffer indices_;
    gl::Texture noise_;  ///< Tiling 3D value noise, for fine detail and waves.
    std::map<const TileMesh*, GpuTile> gpu_tiles_;
    std::int64_t frame_count_ = 0;
};

}  // namespace tafoni::viewer
