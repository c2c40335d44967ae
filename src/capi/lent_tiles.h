// C API: keeps track of the tiles that a streamer's caller has uploaded.
#pragma once

#include <tafoni.h>
#include <tafoni/stream/frame.h>

#include <map>

namespace tafoni::capi {

class LentTiles {
public:
    /// Sets `added` and `dropped` for the next frame.
    void follow(const Frame& frame);

    std::vector<const TileMesh*> added;
    std::vector<tafoni_tile_key> dropped;

private:
    struct Loan {
        std::weak_ptr<const TileMesh> tile;
        std::int64_t last_frame = 0;
    };

    void lend(const std::shared_ptr<const TileMesh>& tile);

    std::map<TileKey, Loan> loans_;
    std::int64_t frame_ = 0;
};

}  // namespace tafoni::capi
