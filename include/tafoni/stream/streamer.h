// Quadtree LOD with geomorphing, for a moving camera. docs/streaming.md describes it.
#pragma once

#include <tafoni/stream/frame.h>

#include <cstddef>
#include <memory>
#include <stop_token>

namespace tafoni {

namespace stream {
class TileOrder;
}

/// A camera in the surface's frame, and the detail that it needs.
struct View {
    glm::dvec3 eye = {0, 0, 0};
    /// `forward` and `up` may have any length, and must not be parallel.
    glm::dvec3 forward = {0, 0, -1};
    glm::dvec3 up = {0, 1, 0};
    /// From the picture's top to its bottom, in degrees.
    double field_of_view = 60;
    int width = 1920;  ///< The viewport, in pixels.
    int height = 1080;

    /// The allowed screen-space error: the most pixels by which the next finer level may differ from the one
    /// drawn.
    double error = 2;
    /// The most pixels that a texel may span.
    double texel = 5;
    /// The most pixels that a change of level may move a vertex or a stone in this frame. Infinity switches
    /// at once to the best level available.
    double jump = 1;
};

struct StreamOptions {
    /// Bytes for tiles, which take just under 1 MB each, and more with stones. The surface's own cache is not
    /// counted. If the budget is too small for the view, all of the view is coarser.
    std::size_t memory_budget = std::size_t{768} << 20;
    /// Threads that make tiles. With 0, call `work` from threads of your own.
    int workers = 1;
    /// On a plane, the metres to the horizon. A sphere has its own.
    double horizon = 100000;
    /// No level is used whose samples are fewer metres apart.
    double finest_spacing = 0;
    /// Stones for the tiles to carry. It must be a scatter on the same surface.
    std::optional<Scatter> scatter;
    /// Whether tiles also carry the ground's material weights, and the water's depth and current.
    bool materials = false;
};

/// Chooses, makes and blends the levels of detail of any surface, for one moving camera. Only `work` may be
/// called from several threads. Arguments out of range throw an Error of kind `bad_value`.
class Streamer {
public:
    explicit Streamer(std::shared_ptr<const Surface> surface, const StreamOptions& options = {});
    /// Waits for the tiles that its workers have begun.
    ~Streamer();
    Streamer(Streamer&& other) noexcept;
    Streamer& operator=(Streamer&& other) noexcept;

    /// Call it once a frame. It never waits, so its first frames are empty. The frame lasts until the next
    /// call, and a tile for as long as you hold it. If the surface threw while making a tile, that is thrown
    /// here.
    const Frame& update(const View& view);

    /// Waits for every tile that the view needs, and switches to them without blending. The same views in the
    /// same order give the same frames. Once a stop is requested it throws an Error of kind `cancelled`, and
    /// keeps the tiles it has made.
    const Frame& settle(const View& view, const std::stop_token& stop = {});

    /// Goes over to an edited surface, which differs from the last one given only in `changed`. Only the
    /// tiles there are made again. Frames show the old ground until the new is nearly as fine. Any scatter
    /// moves with it.
    void replace(std::shared_ptr<const Surface> surface, std::span<const SurfaceBox> changed);

    /// Makes the most needed tile on the calling thread. False if none is waiting to be begun.
    bool work();

    /// Internal, and any release may change it: the newest surface's most needed tile, for another process to
    /// make. Null if none is waiting.
    std::unique_ptr<stream::TileOrder> take_order();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tafoni
