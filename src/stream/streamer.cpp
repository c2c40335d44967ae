#include <tafoni/stream/streamer.h>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/text.h"
#include "stream/roots.h"
#include "stream/tile_stones.h"

namespace tafoni {
namespace {

/// The roots, and a few levels under them.
constexpr int least_tiles = 32;
constexpr int most_tiles = 1 << 20;
constexpr int most_workers = 256;

/// While the tiles in demand do not fit, every need shrinks by this much a frame. It grows back, more slowly,
/// while they fill less than the given share.
constexpr double thrift_fall = 0.97;
constexpr double thrift_rise = 1.01;
constexpr double roomy_share = 0.7;
constexpr double least_thrift = 1e-6;

/// A budget that no level of detail fits well could keep a view from ever settling.
constexpr int most_settling_updates = 1000;

/// Throws if that is too few.
int capacity_for(std::size_t budget, std::size_t tile_bytes) {
    if (budget < least_tiles * tile_bytes) {
        const std::size_t megabytes = (tile_bytes >> 20) + 1;
        fail(ErrorKind::bad_value, "A budget of {} is too small to stream in. Give at least {}.",
             bytes_text(static_cast<double>(budget)),
             bytes_text(static_cast<double>(least_tiles * megabytes << 20)));
    }
    return static_cast<int>(std::min<std::size_t>(budget / tile_bytes, most_tiles));
}

void check(const Surface* surface, const StreamOptions& options) {
    if (!surface)
        fail(ErrorKind::bad_value,
             "The streamer's surface is null. Give it a Terrain, a Planet or your own.");
    capacity_for(options.memory_budget, stream::tile_bytes);
    if (options.scatter && &options.scatter->surface() != surface)
        fail(ErrorKind::bad_value,
             "The scatter lies on another surface. Give it and the streamer the same one.");
    if (options.workers < 0 || options.workers > most_workers)
        fail(ErrorKind::bad_value, "A streamer cannot have {} workers. Give 0 to {}.", options.workers,
             most_workers);
    if (!(options.horizon > 0 && options.finest_spacing >= 0)) {
        fail(ErrorKind::bad_value, "The horizon is {} m and the finest spacing {} m. Give lengths above 0.",
             options.horizon, options.finest_spacing);
    }
}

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
          tile_bytes(stream::tile_bytes +
                     (options.scatter ? stream::stone_bytes(*options.scatter, spacings) : 0)),
          store({std::move(surface), options.scatter}, capacity_for(options.memory_budget, tile_bytes),
                options.workers) {}

    /// False if it stays as it is.
    bool adapt_thrift() {
        const double before = thrift;
        if (store.demand() > store.capacity()) thrift = std::max(thrift * thrift_fall, least_thrift);
        if (store.demand() < roomy_share * store.capacity()) thrift = std::min(thrift * thrift_rise, 1.0);
        return thrift != before;
    }

    Datum datum;
    double horizon;
    stream::Roots roots;
    stream::Quadtree tree;
    std::size_t tile_bytes;
    stream::TileStore store;
    double thrift = 1;
    Frame frame;
};

Streamer::Streamer(std::shared_ptr<const Surface> surface, const StreamOptions& options) {
    const StandardFloatMode mode;
    check(surface.get(), options);
    const std::vector<double> spacings = usable_spacings(*surface, options.finest_spacing);
    state_ = std::make_unique<State>(std::move(surface), options, spacings);
}

Streamer::~Streamer() = default;
Streamer::Streamer(Streamer&& other) noexcept = default;
Streamer& Streamer::operator=(Streamer&& other) noexcept = default;

const Frame& Streamer::update(const View& view) {
    const StandardFloatMode mode;
    State& state = *state_;
    stream::check(view);
    state.store.begin_frame();
    const bool is_whole = state.roots.tend(view.eye, state.store, state.tree);
    const stream::Eye eye(view, state.datum, state.horizon, state.roots.lowest());
    const bool moved = state.tree.advance(eye, state.thrift, state.store);

    Frame& frame = state.frame;
    state.tree.collect(frame);
    if (!is_whole) frame.coarseness = INFINITY;
    state.store.end_frame();
    frame.tiles = state.store.held();
    frame.pending = state.store.wished();
    frame.bytes = state.store.footprint() * state.tile_bytes;
    frame.is_settled = !state.adapt_thrift() && !moved && frame.pending == 0;
    return frame;
}

const Frame& Streamer::settle(const View& view, const std::stop_token& stop) {
    View cut = view;
    cut.jump = INFINITY;
    for (int round = 0; round < most_settling_updates; ++round) {
        state_->store.finish(stop);
        if (update(cut).is_settled) break;
    }
    return state_->frame;
}

bool Streamer::work() {
    return state_->store.work();
}

}  // namespace tafoni
