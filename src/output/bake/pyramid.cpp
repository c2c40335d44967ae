#include "output/bake/pyramid.h"

#include "core/fail.h"

#include <glm/common.hpp>

namespace tafoni::bake {
namespace {

/// More than a file system holds, and far from overflowing a count.
constexpr double most_tiles = 1e12;

/// The part of `block` that lies under a node, `depth` levels further down.
Block under(const TileKey& key, int depth, const Block& block) {
    const Index first = Index(key.x, key.z) << std::int64_t{depth};
    return {glm::max(first, block.first), glm::min(first + ((std::int64_t{1} << depth) - 1), block.last)};
}

std::vector<TileKey> keys_in(const Block& block, int level) {
    std::vector<TileKey> keys;
    for (std::int64_t z = block.first.y; z <= block.last.y; ++z) {
        for (std::int64_t x = block.first.x; x <= block.last.x; ++x) keys.push_back({level, x, z});
    }
    return keys;
}

}  // namespace

Pyramid::Pyramid(const Block& finest, int low, int high) : finest_(finest), low_(low), high_(high) {
    const glm::dvec2 sides = finest.last - finest.first + std::int64_t{1};
    if (sides.x * sides.y > most_tiles) {
        fail(ErrorKind::bad_value,
             "Level {} alone has {:.2g} tiles, and the most is {:.0g}. Give fewer --levels.", high,
             sides.x * sides.y, most_tiles);
    }
    for (const TileKey& root : roots()) size_ += tiles_under(root);
}

Block Pyramid::block_at(int level) const {
    const std::int64_t depth = high_ - level;
    return {finest_.first >> depth, finest_.last >> depth};
}

std::vector<TileKey> Pyramid::roots() const {
    return keys_in(block_at(0), 0);
}

std::vector<TileKey> Pyramid::children(const TileKey& key) const {
    if (key.level == high_) return {};
    return keys_in(under(key, 1, block_at(key.level + 1)), key.level + 1);
}

std::int64_t Pyramid::tiles_under(const TileKey& key) const {
    std::int64_t count = 0;
    for (int level = std::max(key.level, low_); level <= high_; ++level) {
        const auto [first, last] = under(key, level - key.level, block_at(level));
        count += (last.x - first.x + 1) * (last.y - first.y + 1);
    }
    return count;
}

std::int64_t Pyramid::start_of(int shard, int count) const {
    return size_ / count * shard + std::min<std::int64_t>(shard, size_ % count);
}

std::int64_t Pyramid::size_of(const Shard& shard) const {
    return start_of(shard.index + 1, shard.count) - start_of(shard.index, shard.count);
}

bool Pyramid::walk(const Shard& shard, const Visit& visit) const {
    return walk(roots(), start_of(shard.index, shard.count), start_of(shard.index + 1, shard.count), visit);
}

bool Pyramid::walk(const std::vector<TileKey>& nodes, std::int64_t begin, std::int64_t end,
                   const Visit& visit) const {
    for (const TileKey& node : nodes) {
        if (end <= 0) break;
        const std::int64_t count = tiles_under(node);
        const std::int64_t own = node.level >= low_ ? 1 : 0;
        if (own > 0 && begin <= 0 && !visit(node)) return false;
        if (begin < count && !walk(children(node), begin - own, end - own, visit)) return false;
        begin -= count;
        end -= count;
    }
    return true;
}

}  // namespace tafoni::bake
