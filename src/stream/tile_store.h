// The cache of terrain tiles (meshes with their textures) that the streamer draws from: least-recently-used
// eviction, a priority queue of requests, and worker threads that make the tiles.
#pragma once

#include "stream/tile_mesh.h"

#include <condition_variable>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

namespace tafoni::stream {

using SharedTile = std::shared_ptr<const MeasuredTile>;

struct TileJob {
    TileKey key;
    SharedTile parent;
    double priority = 0;
};

/// In each frame, one thread calls `begin_frame`, then `get` for each tile that it needs, and then
/// `end_frame`. Only `work` and its two halves may be called from other threads.
class TileStore {
public:
    /// The store keeps to `budget` bytes. Until a tile is made, it counts as having `most_stone_bytes`.
    TileStore(TileSource source, std::size_t budget, std::size_t most_stone_bytes, int workers);
    ~TileStore();

    /// Shares those of `other`'s tiles that are still right.
    void inherit(const TileStore& other, const std::function<bool(const MeasuredTile&)>& is_unchanged);
    /// Empties the workers' queue, and returns whether they have all finished.
    bool wind_down();

    /// Takes in the finished tiles, and rethrows any exception from making one.
    void begin_frame();
    /// The tile if it is resident. Otherwise returns null, and requests the tile for this frame. `parent` is
    /// the tile one level coarser, or null for a root. Higher priorities are made first.
    SharedTile get(const TileKey& key, const SharedTile& parent, double priority);
    /// Replaces the workers' queue with this frame's requests, as far as the budget allows.
    void end_frame();

    /// Makes the queued tile of highest priority on the calling thread. Returns false if the queue is empty.
    bool work();
    /// The halves of `work`, for making the tile elsewhere. A job that is given up ends with no tile.
    std::optional<TileJob> begin_job();
    void end_job(const TileKey& key, SharedTile tile);
    /// Works until no tile is queued or being made. Throws an Error of kind `cancelled` if a stop is
    /// requested.
    void finish(const std::stop_token& stop);

    /// About how many tiles fit, if they are like those in the cache.
    [[nodiscard]] int capacity() const;
    /// The number of tiles in the cache.
    [[nodiscard]] int resident_count() const { return static_cast<int>(tiles_.size()); }
    /// The most memory that tiles can occupy between the last `end_frame` and the next frame.
    [[nodiscard]] std::size_t peak_bytes() const { return peak_bytes_; }
    /// The number of missing tiles that the last frame asked for.
    [[nodiscard]] int requested() const { return requested_; }
    /// The requested tiles plus the tiles that cannot be evicted.
    [[nodiscard]] int demand() const { return in_use_ + requested_; }

private:
    struct StoredTile {
        SharedTile tile;
        std::int64_t last_used = 0;  ///< A frame number.
    };

    /// The tiles that only the store refers to, least recently used first. Marks all others as used.
    std::vector<TileKey> idle_tiles();
    [[nodiscard]] std::size_t bytes_of(const TileMesh& tile) const {
        return bare_tile_bytes_ + tile.stones.size() * sizeof(TileStone);
    }
    void evict_idle_tiles();
    void worker_loop(const std::stop_token& stop);

    TileSource source_;  ///< The surface, and the stones on it, that tiles are made from.
    std::size_t budget_;
    std::size_t bare_tile_bytes_;  ///< Without stones.
    std::size_t largest_tile_bytes_;
    std::size_t resident_bytes_ = 0;
    std::int64_t frame_ = 0;
    std::map<TileKey, StoredTile> tiles_;
    std::map<TileKey, TileJob> requests_;  ///< This frame's requests.
    std::size_t peak_bytes_ = 0;
    int requested_ = 0;
    int in_use_ = 0;  ///< The tiles that could not be evicted, when they were last counted.

    /// Guards the members below. It is never held while a tile is made.
    std::mutex mutex_;
    std::condition_variable_any changed_;
    /// The highest priority is last.
    std::vector<TileJob> queue_;
    /// Taken from the queue, and not yet in `tiles_`.
    std::vector<TileKey> started_;
    /// Made since `begin_frame` last ran. Their keys are still in `started_`.
    std::vector<SharedTile> finished_;
    /// Freeing a tile takes longer than the rest of a frame's work, so it is left to the next call of `work`.
    std::vector<SharedTile> evicted_;
    std::exception_ptr failure_;
    /// Declared last, so that the threads are joined before the other members are destroyed.
    std::vector<std::jthread> workers_;
};

}  // namespace tafoni::stream
