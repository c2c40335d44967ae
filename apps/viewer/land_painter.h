#pragma once

#include <tafoni/stream/streamer.h>

#include "viewer/stone_painter.h"

namespace tafoni::viewer {

/// Draws a streamer's frames, with their stones, under a sky.
class LandPainter {
public:
    /// The metres to which a plane is drawn. It is bent as the Earth is, so that this lies beyond its
    /// horizon.
    static constexpr double horizon = 200000;

    LandPainter();

    /// A camera, at one moment.
    struct Sight {
        View view;
        /// Towards it, and of unit length.
        glm::dvec3 sun = {0, 1, 0};
        /// Metres above the ground.
        double clearance = 0;
        /// It moves the waves.
        double time = 0;
    };

    /// It must hold the models of the frame's stones.
    [[nodiscard]] StonePainter& stones() { return stones_; }
    [[nodiscard]] const StonePainter& stones() const { return stones_; }

    void draw(const Canvas& canvas, const Frame& frame, const Sight& sight, const Land& land,
              const Display& display);

private:
    struct Uploaded {
        /// Its textures go when the streamer has let go of it, or when it has long been out of view.
        std::weak_ptr<const TileMesh> tile;
        gl::Texture positions;
        gl::Texture targets;
        gl::Texture color;
        gl::Texture normals;
        std::int64_t last_drawn = 0;
    };

    const Uploaded& upload(const std::shared_ptr<const TileMesh>& tile);
    void bind_tile(const Piece& piece, const View& view, const Surface& surface);
    void draw_pieces(std::span<const Piece* const> pieces, const View& view, const Surface& surface);

    gl::Program ground_;
    SkyPainter sky_;
    StonePainter stones_;
    gl::VertexArray grid_;
    gl::Buffer indices_;
    gl::Texture noise_;
    std::map<const TileMesh*, Uploaded> uploaded_;
    std::int64_t frames_ = 0;
};

}  // namespace tafoni::viewer
