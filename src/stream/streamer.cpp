// The `Streamer` class, which keeps terrain at the right level of detail (LOD) for a moving camera. Terrain
// is a quadtree of square tiles, which worker threads generate on request. `update` takes in the finished
// tiles, moves the quadtree one step towards the detail that the view needs, and lists the meshes to draw in
// a `Frame`. `settle` repeats that until nothing changes.
#include <tafoni/stream/streamer.h>

#include "core/fail.h"
#include "core/text.h"
#include "platform/float_mode.h"
#include "stream/root_tiles.h"
#include "stream/tile_stones.h"

namespace tafoni {
namespace {

/// Enough for the roots and a few levels under them.
constexpr int min_tiles = 32;
constexpr int max_workers = 256;

/// The LOD bias multiplies every error ratio (a node's screen-space error over the tolerance), so a bias
/// below 1 makes the whole view coarser. It decays each frame while the tiles in demand do not fit, and grows
/// back more slowly while they fill less than `lod_bias_growth_load` of the capacity.
constexpr double lod_bias_decay = 0.97;
constexpr double lod_bias_growth = 1.01;
constexpr double lod_bias_growth_load = 0.7;
constexpr double min_lod_bias = 1e-6;

/// With a tight memory budget the LOD bias can oscillate for ever, so `settle` gives up after this many
/// updates.
constexpr int max_settling_updates = 1000;

void check_budget(std::size_t budget, std::size_t tile_bytes) {
    if (budget >= min_tiles * tile_bytes) return;
    const std::size_t megabytes = (tile_bytes >> 20) + 1;
    fail(ErrorKind::bad_value, "A budget of {} is too small to stream in. Give at least {}.",
         bytes_text(static_cast<double>(budget)),
         bytes_text(static_cast<double>(min_tiles * megabytes << 20)));
}

stream::TileStore make_store(std::shared_ptr<const Surface> surface, const StreamOptions& options,
                             std::span<const double> spacings) {
    stream::TileSource source = {std::move(surface), options.scatter, options.materials};
    const std::size_t stone_bytes = options.scatter ? stream::stone_bytes(*options.scatter, spacings) : 0;
    check_budget(options.memory_budget, source.bare_tile_bytes() + stone_bytes);
    return {std::move(source), options.memory_budget, stone_bytes, options.workers};
}

void check_stream_options(const Surface* surface, const StreamOptions& options) {
    if (!surface)
        fail(ErrorKind::bad_value,
             "The streamer's surface is null. Give it a Terrain, a Planet or your own.");
    check_budget(options.memory_budget, stream::tile_bytes);
    if (options.scatter && &options.scatter->surface() != surface)
        fail(ErrorKind::bad_value,
             "The scatter lies on another surface. Give it and the streamer the same one.");
    if (options.workers < 0 || options.workers > max_workers)
        fail(ErrorKind::bad_value, "A streamer cannot have {} workers. Give 0 to {}.", options.workers,
             max_workers);
    if (!(options.horizon > 0 && options.finest_spacing >= 0)) {
        fail(ErrorKind::bad_value, "The horizon is {} m and the finest spacing {} m. Give lengths above 0.",
             options.horizon, options.finest_spacing);
    }
}

/// The metres between height samples at each level, from level 0 (the coarsest) to the last that is no finer
/// than `finest_spacing`.
std::vector<double> usable_spacings(const Surface& surface, double finest_spacing) {
    std::vector<double> spacings = {surface.spacing(0)};
    for (int level = 1; level <= surface.finest_level() && surface.spacing(level) >= finest_spacing; ++level)
        spacings.push_back(surface.spacing(level));
    return spacings;
}

}  // namespace

struct Streamer::State {
    State(std::shared_ptr<const Surface> surface, const StreamOptions& options,
          std::span<const double> spacings)
        : datum(surface->datum()),
          horizon(options.horizon),
          roots(datum, spacings, horizon),
          tree(datum, spacings),
          store(make_store(std::move(surface), options, spacings)) {}

    /// Returns whether the bias changed.
    bool adapt_lod_bias() {
        const double before = lod_bias;
        if (store.demand() > store.capacity()) lod_bias = std::max(lod_bias * lod_bias_decay, min_lod_bias);
        if (store.demand() < lod_bias_growth_load * store.capacity())
            lod_bias = std::min(lod_bias * lod_bias_growth, 1.0);
        return lod_bias != before;
    }

    Datum datum;     ///< The plane or sphere that heights are measured from.
    double horizon;  ///< The metres to which a plane is drawn.
    stream::RootTiles roots;
    stream::Quadtree tree;
    stream::TileStore store;  ///< Caches the tiles, and makes them on worker threads.
    double lod_bias = 1;
    Frame frame;
};

Streamer::Streamer(std::shared_ptr<const Surface> surface, const StreamOptions& options) {
    const StandardFloatMode mode;
    check_stream_options(surface.get(), options);
    const std::vector<double> spacings = usable_spacings(*surface, options.finest_spacing);
    state_ = std::make_unique<State>(std::move(surface), options, spacings);
}

Streamer::~Streamer() = default;
Streamer::Streamer(Streamer&& other) noexcept = default;
Streamer& Streamer::operator=(Streamer&& other) noexcept = default;

const Frame& Streamer::update(const View& view) {
    const StandardFloatMode mode;
    State& state = *state_;
    stream::check_view(view);
    state.store.begin_frame();
    const bool has_all_roots = state.roots.update(view.eye, state.store, state.tree);
    const stream::LodCamera camera(view, state.datum, state.horizon, state.roots.min_height());
    const bool changed = state.tree.advance(camera, state.lod_bias, state.store);

    Frame& frame = state.frame;
    state.tree.collect(frame);
    if (!has_all_roots) frame.coarseness = INFINITY;
    state.store.end_frame();
    frame.tiles = state.store.resident_count();
    frame.pending = state.store.requested();
    frame.bytes = state.store.peak_bytes();
    frame.is_settled = !state.adapt_lod_bias() && !changed && frame.pending == 0;
    return frame;
}

const Frame& Streamer::settle(const View& view, const std::stop_token& stop) {
    View instant = view;
    // `jump` is the most pixels that a vertex may move in one frame. Without a limit, morphs finish at once.
    instant.jump = INFINITY;
    for (int round = 0; round < max_settling_updates; ++round) {
        state_->store.finish(stop);
        if (update(instant).is_settled) break;
    }
    return state_->frame;
}

bool Streamer::work() {
    return state_->store.work();
}

}  // namespace tafoni
