#pragma once

#include <tafoni/stream/streamer.h>

#include "viewer/gl.h"
#include "viewer/stage.h"

namespace tafoni::viewer {

/// Draws a streamer's frames under a sky.
class LandPainter {
public:
    /// The metres to which a plane is drawn. It is bent as the Earth is, so that this lies beyond its
    /// horizon.
    static constexpr double horizon = 200000;

    LandPainter();

    /// `time` moves the waves.
    void draw(const Frame& frame, const View& view, const Country& country, const Display& display,
              double time);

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
    gl::Program sky_;
    gl::VertexArray grid_;
    gl::Buffer indices_;
    gl::Texture noise_;
    std::map<const TileMesh*, Uploaded> uploaded_;
    std::int64_t frames_ = 0;
};

}  // namespace tafoni::viewer
