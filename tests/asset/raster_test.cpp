#include <tafoni/asset/raster_source.h>

#include "asset/blocks.h"
#include "support/errors.h"

#include <cmath>
#include <numeric>

namespace tafoni {
namespace {

Grid<float> counting(int width, int height) {
    Grid<float> grid(width, height);
    std::iota(grid.begin(), grid.end(), 0.0F);
    return grid;
}

TEST(RasterSource, StripsCoverItInOrderWithinTheBudget) {
    const Grid<float> grid = counting(100, 301);
    std::vector<float> seen;
    std::vector<double> progress;
    const Context context = {.memory_budget = 64000,
                             .progress = [&](std::string_view, double done) { progress.push_back(done); }};
    for_each_strip(raster_of(grid), context, "test", [&](int first_row, GridView<float> strip) {
        EXPECT_EQ(first_row * 100, seen.size());
        EXPECT_LE(strip.height, 20);
        seen.insert(seen.end(), strip.data, strip.data + strip.height * 100);
    });
    EXPECT_TRUE(std::equal(seen.begin(), seen.end(), grid.begin(), grid.end()));
    EXPECT_TRUE(std::is_sorted(progress.begin(), progress.end()));
    EXPECT_EQ(progress.back(), 1);
}

TEST(RasterSource, IsNotReadWholeBeyondTheBudget) {
    const RasterSource<float> source = raster_of(counting(100, 100));
    EXPECT_TRUE(read_whole(source) == counting(100, 100));
    EXPECT_THAT([&] { read_whole(source, {.memory_budget = 1000}); },
                test::fails_with(ErrorKind::bad_value, "100 x 100"));
}

TEST(RasterSource, RangeSkipsVoids) {
    Grid<float> grid = counting(37, 3);
    grid(0, 0) = grid(36, 2) = grid(5, 1) = NAN;
    EXPECT_EQ(value_range(raster_of(grid)), (Range{1, 109}));
    EXPECT_EQ(value_range(raster_of(Grid<float>(20, 2, NAN))), Range{});
}

TEST(Blocks, CoverEverySampleOnce) {
    for (const Extent<int> size : {Extent<int>{1, 1}, {129, 65}, {95, 200}}) {
        Grid<int> visits(size.width, size.height, 0);
        for_each_block({}, size, {64, 32}, [&](const Block& block) {
            for (int row = 0; row < block.height; ++row) {
                for (int& count : visits.row(block.row + row).subspan(block.column, block.width)) ++count;
            }
        });
        EXPECT_TRUE(visits == Grid<int>(size.width, size.height, 1));
    }
}

}  // namespace
}  // namespace tafoni
