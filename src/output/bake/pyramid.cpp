#include "output/bake/pyramid.h"

#include "core/fail.h"

#include <glm/common.hpp>

#include <cassert>

namespace tafoni::bake {
namespace {

/// More than a file system holds, and far from overflowing a count.
constexpr double max_tiles = 1e12;

/// The part of `rect` that is covered by the descendants of `key`, `depth` levels below it.
IndexRect descendants_in(const TileKey& key, int depth, const IndexRect& rect) {
    const Index2 first = Index2(key.x, key.z) << std::int64_t{depth};
    return {glm::max(first, rect.first), glm::min(first + ((std::int64_t{1} << depth) - 1), rect.last)};
}

std::vector<TileKey> keys_in(const IndexRect& rect, int level) {
    std::vector<TileKey> keys;
    for (std::int64_t z = rect.first.y; z <= rect.last.y; ++z) {
        for (std::int64_t x = rect.first.x; x <= rect.last.x; ++x) keys.push_back({level, x, z});
    }
    return keys;
}

}  // namespace

Pyramid::Pyramid(const IndexRect& finest_tiles, int coarsest_level, int finest_level)
    : finest_tiles_(finest_tiles), coarsest_level_(coarsest_level), finest_level_(finest_level) {
    assert(0 <= coarsest_level && coarsest_level <= finest_level);
    const glm::dvec2 sides = finest_tiles.last - finest_tiles.first + std::int64_t{1};
    if (sides.x * sides.y > max_tiles) {
        fail(ErrorKind::bad_value,
             "Level {} alone has {:.2g} tiles, and the most is {:.0g}. Give fewer --levels.", finest_level,
             sides.x * sides.y, max_tiles);
    }
    for (const TileKey& root : roots()) size_ += subtree_size(root);
}

IndexRect Pyramid::rect_at(int level) const {
    assert(0 <= level && level <= finest_level_);
    const std::int64_t depth = finest_level_ - level;
    return {finest_tiles_.first >> depth, finest_tiles_.last >> depth};
}

std::vector<TileKey> Pyramid::roots() const {
    return keys_in(rect_at(0), 0);
}

std::vector<TileKey> Pyramid::children(const TileKey& key) const {
    if (key.level == finest_level_) return {};
    return keys_in(descendants_in(key, 1, rect_at(key.level + 1)), key.level + 1);
}

std::int64_t Pyramid::subtree_size(const TileKey& key) const {
    std::int64_t count = 0;
    for (int level = std::max(key.level, coarsest_level_); level <= finest_level_; ++level) {
        const auto [first, last] = descendants_in(key, level - key.level, rect_at(level));
        count += (last.x - first.x + 1) * (last.y - first.y + 1);
    }
    return count;
}

std::int64_t Pyramid::shard_start(int shard, int count) const {
    assert(count > 0 && 0 <= shard && shard <= count);
    // The first `size_ % count` shards get one tile more than the others.
    return size_ / count * shard + std::min<std::int64_t>(shard, size_ % count);
}

std::int64_t Pyramid::size_of(const Shard& shard) const {
    return shard_start(shard.index + 1, shard.count) - shard_start(shard.index, shard.count);
}

bool Pyramid::walk(const Shard& shard, const Visit& visit) const {
    return walk(roots(), shard_start(shard.index, shard.count), shard_start(shard.index + 1, shard.count),
                visit);
}

bool Pyramid::walk(const std::vector<TileKey>& nodes, std::int64_t begin, std::int64_t end,
                   const Visit& visit) const {
    // `begin` and `end` are kept relative to the current node, whose own tile, if it has one, is number 0.
    for (const TileKey& node : nodes) {
        if (end <= 0) break;
        const std::int64_t count = subtree_size(node);
        const std::int64_t own_tiles = node.level >= coarsest_level_ ? 1 : 0;
        if (own_tiles > 0 && begin <= 0 && !visit(node)) return false;
        if (begin < count && !walk(children(node), begin - own_tiles, end - own_tiles, visit)) return false;
        begin -= count;
        end -= count;
    }
    return true;
}

}  // namespace tafoni::bake
