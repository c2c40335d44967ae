#pragma once

#include "stream/tile_mesh.h"

#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>

namespace tafoni::stream {

using TilePointer = std::shared_ptr<const MeasuredTile>;

/// The tiles that there are, and the threads that make more. All but `work` is for one thread.
class TileStore {
public:
    /// It never holds more than `capacity` tiles, with those being made.
    TileStore(TileSource source, int capacity, int workers);
    ~TileStore();

    /// Takes in the tiles that have been finished, and throws what making one threw.
    void begin_frame();
    /// The tile if it is there. Otherwise null, and it is wished for until the frame ends.
    TilePointer get(const TileKey& key, const TilePointer& parent, double need);
    /// Replaces the workers' queue with this frame's wishes, as far as there is room for them.
    void end_frame();

    bool work();
    /// Works until no tile is queued or being made. Throws an Error of kind `cancelled` if it is stopped.
    void finish(const std::stop_token& stop);

    [[nodiscard]] int capacity() const { return capacity_; }
    /// As of the last frame's end: the tiles that are there, the most that take memory before the next, and
    /// those wished for.
    [[nodiscard]] int held() const { return static_cast<int>(tiles_.size()); }
    [[nodiscard]] int footprint() const { return footprint_; }
    [[nodiscard]] int wished() const { return wished_; }
    /// Those that are wished for, and those that cannot be evicted.
    [[nodiscard]] int demand() const { return in_use_ + wished_; }

private:
    struct Held {
        TilePointer tile;
        std::int64_t last_used = 0;
    };
    struct Job {
        TileKey key;
        TilePointer parent;
        double need = 0;
    };

    /// Those that only the store holds, the longest unused first. The others are marked as used.
    std::vector<TileKey> idle_tiles();
    void make_room();
    void serve(const std::stop_token& stop);

    TileSource source_;
    int capacity_;
    std::int64_t frame_ = 0;
    std::map<TileKey, Held> tiles_;
    std::map<TileKey, Job> wishes_;
    int footprint_ = 0;
    int wished_ = 0;
    int in_use_ = 0;

    /// Guards the rest. It is never held while a tile is made.
    std::mutex mutex_;
    std::condition_variable_any changed_;
    /// The most needed last.
    std::vector<Job> queue_;
    /// Taken from the queue, and not yet in `tiles_`.
    std::vector<TileKey> begun_;
    std::vector<TilePointer> finished_;
    /// Freeing a tile takes longer than a frame's other work, so it is left to whoever makes the next.
    std::vector<TilePointer> evicted_;
    std::exception_ptr failure_;
    /// Last, so that they end first.
    std::vector<std::jthread> workers_;
};

}  // namespace tafoni::stream
