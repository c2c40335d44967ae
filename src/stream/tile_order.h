// A tile that is being made outside the streamer, as in a browser, whose workers share no memory.
#pragma once

#include "stream/tile_store.h"

namespace tafoni::stream {

/// If it is destroyed with no tile, a later frame asks for the tile again.
class TileOrder {
public:
    TileOrder(std::shared_ptr<TileStore> store, TileJob job)
        : store_(std::move(store)), job_(std::move(job)) {}
    ~TileOrder() {
        if (store_) store_->end_job(job_.key, nullptr);
    }
    TileOrder(const TileOrder&) = delete;
    TileOrder& operator=(const TileOrder&) = delete;

    /// The arguments for `make_tile`.
    [[nodiscard]] const TileJob& job() const { return job_; }
    /// Call it at most once.
    void fulfil(SharedTile tile) { std::exchange(store_, nullptr)->end_job(job_.key, std::move(tile)); }

private:
    std::shared_ptr<TileStore> store_;
    TileJob job_;
};

}  // namespace tafoni::stream
