// The tile pyramid of a bake, and its division into shards.
#include "output/bake/pyramid.h"
#include "output/names.h"

#include "support/errors.h"

#include <random>
#include <set>

namespace tafoni::bake {
namespace {

using Key = std::tuple<int, std::int64_t, std::int64_t>;

std::vector<Key> keys_of(const Pyramid& pyramid, const Shard& shard) {
    std::vector<Key> keys;
    pyramid.walk(shard, [&](const TileKey& key) {
        keys.emplace_back(key.level, key.x, key.z);
        return true;
    });
    return keys;
}

/// The rectangle's tiles, and their ancestors up to level `low`.
std::set<Key> with_ancestors(const IndexRect& rect, int low, int high) {
    std::set<Key> keys;
    for (int level = low; level <= high; ++level) {
        for (auto x = rect.first.x; x <= rect.last.x; ++x) {
            for (auto z = rect.first.y; z <= rect.last.y; ++z)
                keys.emplace(level, x >> (high - level), z >> (high - level));
        }
    }
    return keys;
}

TEST(Pyramids, GiveEachTileToExactlyOneOfEvenShards) {
    std::mt19937 random(1);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    for (int trial = 0; trial < 100; ++trial) {
        const int high = below(6);
        const int low = below(high + 1);
        const Index2 first = {below(20), below(20)};
        const IndexRect rect = {first, first + Index2(below(12), below(12))};
        const Pyramid pyramid(rect, low, high);
        const int count = 1 + below(30);
        std::vector<Key> all;
        for (int index = 0; index < count; ++index) {
            const std::vector<Key> keys = keys_of(pyramid, {index, count});
            ASSERT_EQ(std::ssize(keys), pyramid.size_of({index, count}));
            ASSERT_NEAR(keys.size(), static_cast<double>(pyramid.size()) / count, 1);
            all.insert(all.end(), keys.begin(), keys.end());
        }
        std::ranges::sort(all);
        ASSERT_THAT(all, testing::ElementsAreArray(with_ancestors(rect, low, high)));
    }
}

TEST(Pyramids, KeepAShardsTilesTogether) {
    const Pyramid pyramid({{0, 0}, {(1 << 19) - 1, (1 << 19) - 1}}, 0, 19);
    const std::vector<Key> keys = keys_of(pyramid, {123'456'789, 1'000'000'000});
    std::set<std::pair<std::int64_t, std::int64_t>> squares_of_16;
    for (const auto& [level, x, z] : keys) {
        if (level == 19) squares_of_16.emplace(x / 16, z / 16);
    }
    EXPECT_GT(keys.size(), 360);
    EXPECT_LE(squares_of_16.size(), 3);
}

TEST(Shards, AreReadAsIndexAndCount) {
    const Shard shard = parse_shard(" 3 / 08");
    EXPECT_EQ(std::pair(shard.index, shard.count), std::pair(3, 8));
    for (const char* text : {"", "3", "/8", "1/2/3", "-1/8", "0.5/8", "a/b", "1/1e30"})
        EXPECT_THAT([&] { parse_shard(text); }, test::fails_with(ErrorKind::bad_value, "I/N")) << text;
    EXPECT_THAT([] { parse_shard("8/8"); }, test::fails_with(ErrorKind::bad_value, "from 0 to N - 1"));
}

}  // namespace
}  // namespace tafoni::bake
