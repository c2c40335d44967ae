// Which tiles a bake has, and in what order.
#pragma once

#include <tafoni/asset/surface.h>
#include <tafoni/output/bake.h>

#include <glm/vec2.hpp>

#include <functional>
#include <vector>

namespace tafoni::bake {

using Index = glm::vec<2, std::int64_t>;

/// From `first` to `last`, both included.
struct Block {
    Index first = {0, 0};
    Index last = {0, 0};
};

/// A quadtree, cut to a block. Its keys count levels from its own coarsest, and tiles from its own corner.
class Pyramid {
public:
    /// `finest` holds the tiles of level `high`. Levels above `low` have nodes, but no tiles.
    Pyramid(const Block& finest, int low, int high);

    [[nodiscard]] int low() const { return low_; }
    [[nodiscard]] int high() const { return high_; }
    [[nodiscard]] std::int64_t size() const { return size_; }

    [[nodiscard]] std::vector<TileKey> roots() const;
    [[nodiscard]] std::vector<TileKey> children(const TileKey& key) const;

    [[nodiscard]] std::int64_t size_of(const Shard& shard) const;

    /// Visits a shard's tiles depth first, so that each lies beside or within one just seen. Stops, and
    /// returns false, when `visit` does.
    using Visit = std::function<bool(const TileKey& key)>;
    bool walk(const Shard& shard, const Visit& visit) const;

private:
    [[nodiscard]] Block block_at(int level) const;
    /// The node's own tile among them.
    [[nodiscard]] std::int64_t tiles_under(const TileKey& key) const;
    [[nodiscard]] std::int64_t start_of(int shard, int count) const;
    /// `begin` and `end` count from the first tile under `nodes`.
    [[nodiscard]] bool walk(const std::vector<TileKey>& nodes, std::int64_t begin, std::int64_t end,
                            const Visit& visit) const;

    Block finest_;
    int low_;
    int high_;
    std::int64_t size_ = 0;
};

}  // namespace tafoni::bake
