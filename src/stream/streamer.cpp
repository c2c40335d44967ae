// The `Streamer` class, which keeps terrain at the right level of detail (LOD) for a moving camera. Terrain
// is a quadtree of square tiles, which worker threads generate on request. `update` takes in the finished
// tiles, moves the quadtree one step towards the detail that the view needs, and lists the meshes to draw in
// a `Frame`. `settle` repeats that until nothing changes.
#include <tafoni/stream/streamer.h>

#include "core/fail.h"
#include "core/text.h"
#include "platform/float_mode.h"
#include "scatter/suitability_filter.h"
#include "stream/root_tiles.h"
#include "stream/tile_order.h"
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
/// A replacement descends a level in each update, and gets this many in a frame, since it has most of its
/// tiles.
constexpr int max_replacing_updates = 8;
/// It is shown once it lacks about its two finest levels, which have most of the tiles to be made.
constexpr double replacing_coarseness = 4.5;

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

namespace {

/// The levels of detail of one surface.
struct StreamedSurface {
    StreamedSurface(std::shared_ptr<const Surface> surface, const StreamOptions& options)
        : datum(surface->datum()),
          horizon(options.horizon),
          spacings(usable_spacings(*surface, options.finest_spacing)),
          roots(datum, spacings, horizon),
          tree(datum, spacings),
          store(make_store(std::move(surface), options, spacings)) {}

    /// Moves one step towards the detail that the view needs, and returns whether anything changed.
    bool advance(const View& view) {
        store.begin_frame();
        const bool has_all_roots = roots.update(view.eye, store, tree);
        const stream::LodCamera camera(view, datum, horizon, roots.min_height());
        const bool changed = tree.advance(camera, lod_bias, store);
        tree.collect(frame);
        if (!has_all_roots) frame.coarseness = INFINITY;
        store.end_frame();
        frame.tiles = store.resident_count();
        frame.pending = store.requested();
        frame.bytes = store.peak_bytes();
        frame.is_settled = !adapt_lod_bias() && !changed && frame.pending == 0;
        return changed;
    }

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
    std::vector<double> spacings;
    stream::RootTiles roots;
    stream::Quadtree tree;
    stream::TileStore store;  ///< Caches the tiles, and makes them on worker threads.
    double lod_bias = 1;
    Frame frame;
};

View without_morphing(View view) {
    // `jump` is the most pixels that a vertex may move in one frame. Without a limit, morphs finish at once.
    view.jump = INFINITY;
    return view;
}

/// Whether ground in `changed` lies within `reach` metres of the tile.
bool is_near(const stream::MeasuredTile& tile, std::span<const SurfaceBox> changed, double reach,
             const Datum& datum) {
    Box bounds;
    for (const glm::dvec3& corner : tile.datum_corners) bounds.add(corner);
    // On a sphere, the tile bulges between those corners.
    const double bulge = datum.is_sphere() ? bounds.radius() * bounds.radius() / (8 * datum.radius) : 0;
    return std::ranges::any_of(changed, [&](const SurfaceBox& box) {
        return bounds.grown(reach + bulge).overlaps({box.low, box.high});
    });
}

}  // namespace

struct Streamer::State {
    /// The replacement takes over once it is nearly as fine as what is shown.
    void advance_next(const View& view) {
        for (int round = 0; round < max_replacing_updates && next->advance(without_morphing(view)); ++round) {
        }
        if (next->frame.coarseness > std::max(shown->frame.coarseness, replacing_coarseness) &&
            !next->frame.is_settled)
            return;
        const std::lock_guard lock(mutex);
        retired.push_back(std::exchange(shown, std::exchange(next, nullptr)));
    }

    StreamOptions options;
    /// Guards the two pointers against `work`. Only the thread that updates changes them.
    std::mutex mutex;
    std::shared_ptr<StreamedSurface> shown;
    std::shared_ptr<StreamedSurface> next;  ///< A replacement that is still being made, or null.
    /// Kept until their workers have finished, so that no update waits for those.
    std::vector<std::shared_ptr<StreamedSurface>> retired;
};

Streamer::Streamer(std::shared_ptr<const Surface> surface, const StreamOptions& options)
    : state_(std::make_unique<State>()) {
    const StandardFloatMode mode;
    check_stream_options(surface.get(), options);
    state_->options = options;
    state_->shown = std::make_shared<StreamedSurface>(std::move(surface), options);
}

Streamer::~Streamer() = default;
Streamer::Streamer(Streamer&& other) noexcept = default;
Streamer& Streamer::operator=(Streamer&& other) noexcept = default;

void Streamer::replace(std::shared_ptr<const Surface> surface, std::span<const SurfaceBox> changed) {
    // A tile's look reads a sample beyond its edge, and a line is drawn a sample wide.
    constexpr double reach_in_samples = 2;
    const StandardFloatMode mode;
    State& state = *state_;
    const StreamedSurface& latest = state.next ? *state.next : *state.shown;
    if (!surface || surface->datum().radius != latest.datum.radius ||
        surface->spacing(0) != latest.spacings.front())
        fail(ErrorKind::bad_value,
             "That surface has other levels than the streamer's. Make a new streamer for it.");
    std::optional<Scatter>& scatter = state.options.scatter;
    if (scatter) scatter = scatter->with_surface(surface);
    const double stone_reach = scatter ? scatter::ground_reach(scatter->world()) : 0;
    auto next = std::make_shared<StreamedSurface>(std::move(surface), state.options);
    next->lod_bias = latest.lod_bias;
    next->store.inherit(latest.store, [&](const stream::MeasuredTile& tile) {
        return !is_near(tile, changed, stone_reach + reach_in_samples * latest.spacings[tile.key.level],
                        latest.datum);
    });
    const std::lock_guard lock(state.mutex);
    if (auto overtaken = std::exchange(state.next, std::move(next)))
        state.retired.push_back(std::move(overtaken));
}

const Frame& Streamer::update(const View& view) {
    const StandardFloatMode mode;
    State& state = *state_;
    stream::check_view(view);
    state.shown->advance(view);
    if (state.next) state.advance_next(view);
    std::erase_if(state.retired, [](const auto& old) { return old->store.wind_down(); });
    Frame& frame = state.shown->frame;
    frame.is_replacing = state.next != nullptr;
    if (!state.next) return frame;
    frame.pending += state.next->frame.pending;
    frame.is_settled = false;
    return frame;
}

const Frame& Streamer::settle(const View& view, const std::stop_token& stop) {
    for (int round = 0; round < max_settling_updates; ++round) {
        (state_->next ? state_->next : state_->shown)->store.finish(stop);
        if (update(without_morphing(view)).is_settled) break;
    }
    return state_->shown->frame;
}

bool Streamer::work() {
    std::unique_lock lock(state_->mutex);
    const std::shared_ptr<StreamedSurface> next = state_->next;
    const std::shared_ptr<StreamedSurface> shown = state_->shown;
    lock.unlock();
    return (next && next->store.work()) || shown->store.work();
}

std::unique_ptr<stream::TileOrder> Streamer::take_order() {
    const std::shared_ptr<StreamedSurface>& newest = state_->next ? state_->next : state_->shown;
    std::optional<stream::TileJob> job = newest->store.begin_job();
    if (!job) return nullptr;
    return std::make_unique<stream::TileOrder>(std::shared_ptr<stream::TileStore>(newest, &newest->store),
                                               std::move(*job));
}

}  // namespace tafoni
