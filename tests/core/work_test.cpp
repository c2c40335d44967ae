#include "core/work.h"

#include "core/cache.h"
#include "core/parallel_sort.h"
#include "support/errors.h"

#include <atomic>
#include <cfenv>
#include <vector>

namespace tafoni {
namespace {

using test::fails_with;

TEST(ParallelFor, RunsEveryIndexOnce) {
    for (const int threads : {1, 4}) {
        std::vector<std::atomic<int>> runs(1000);
        parallel_for({make_executor(threads)}, runs.size(), [&](std::size_t i) { ++runs[i]; });
        for (const auto& count : runs) ASSERT_EQ(count, 1);
    }
}

TEST(ParallelFor, PassesOnAnExceptionAndSkipsTheRest) {
    int runs = 0;
    const auto body = [&](std::size_t) {
        if (++runs == 3) throw Error(ErrorKind::out_of_room, "full");
    };
    EXPECT_THAT([&] { parallel_for({make_executor(1)}, 100, body); },
                fails_with(ErrorKind::out_of_room, "full"));
    EXPECT_EQ(runs, 3);
}

TEST(MakeEach, SharesTheMemoryOnlyIfAShareIsEnough) {
    const auto budgets = [](std::size_t bytes_each) {
        std::vector<std::size_t> given(3);
        make_each({make_executor(2), 100}, "making", given.size(), bytes_each,
                  [&](std::size_t i, const Context& own) { given[i] = own.memory_budget; });
        return given;
    };
    EXPECT_THAT(budgets(50), testing::Each(50));
    EXPECT_THAT(budgets(51), testing::Each(100));
}

TEST(ParallelFor, StopsWhenAsked) {
    std::stop_source source;
    const Context context = {.stop = source.get_token()};
    EXPECT_THAT([&] { parallel_for(context, 1000, [&](std::size_t) { source.request_stop(); }); },
                fails_with(ErrorKind::cancelled, "Cancelled"));
}

TEST(ParallelFor, IgnoresTheCallersRoundingModeAndRestoresIt) {
    volatile float one = 1;
    volatile float tiny = 1e-20F;
    volatile float inside = 0;
    std::fesetround(FE_UPWARD);
    parallel_for({make_executor(1)}, 2, [&](std::size_t) { inside = one + tiny; });
    volatile float outside = one + tiny;
    std::fesetround(FE_TONEAREST);
    EXPECT_TRUE(inside == 1);
    EXPECT_TRUE(outside > 1);
}

TEST(Memory, WhatCannotFitIsRefusedWithTheFix) {
    EXPECT_THAT(
        [] { require_memory({.memory_budget = 1 << 20}, 3e9, "A mesh"); },
        fails_with(ErrorKind::bad_value, "A mesh needs about 2.8 GB of memory, and the budget is 1 MB"));
}

struct Item {
    int value;
    [[nodiscard]] static std::size_t bytes() { return 10; }
};

TEST(Cache, DropsWhatWasUsedLeastRecently) {
    Cache<int, Item> cache(20);
    std::vector<int> made;
    for (const int key : {1, 2, 1, 3, 1, 2}) {
        const auto make = [&] { return Item{made.emplace_back(key)}; };
        EXPECT_EQ(cache.get(key, make)->value, key);
        EXPECT_LE(cache.bytes(), 20);
    }
    EXPECT_THAT(made, testing::ElementsAre(1, 2, 3, 2));
}

TEST(Cache, MakesEachValueOnceForManyThreads) {
    Cache<int, Item> cache(1000);
    std::atomic<int> made = 0;
    parallel_for({make_executor(4)}, 2000,
                 [&](std::size_t i) { cache.get(i % 50, [&] { return Item{++made}; }); });
    EXPECT_EQ(made, 50);
}

TEST(Cache, TriesAgainAfterAFailure) {
    Cache<int, Item> cache(100);
    EXPECT_THROW(cache.get(1, []() -> Item { throw Error(ErrorKind::cancelled, ""); }), Error);
    EXPECT_EQ(cache.get(1, [] { return Item{7}; })->value, 7);
}

TEST(ParallelSort, SortsAcrossItsPieces) {
    for (const std::size_t count : {0, 1, 140000}) {
        std::vector<std::size_t> values(count);
        for (std::size_t i = 0; i < count; ++i) values[i] = i * 7919 % count;
        parallel_sort({}, std::span(values));
        for (std::size_t i = 0; i < count; ++i) ASSERT_EQ(values[i], i);
    }
}

}  // namespace
}  // namespace tafoni
