// --sketch: downsampling rough paintings so that the generator invents their detail.
#include <tafoni/io/elevation.h>
#include <tafoni/io/world_map.h>
#include <tafoni/io/write.h>

#include "support/errors.h"
#include "support/files.h"

#include <gmock/gmock.h>

namespace tafoni {
namespace {

using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::Not;

class Sketch : public testing::Test {
protected:
    /// A black image whose westmost `white_columns` are white.
    std::filesystem::path painting(int width, int height, int white_columns) {
        Image image(width, height, Pixel{0, 0, 0, 255});
        for (int row = 0; row < height; ++row)
            std::ranges::fill(image.row(row).first(white_columns), Pixel{255, 255, 255, 255});
        write_image(folder / "a.png", raster_of(image));
        return folder / "a.png";
    }

    test::TemporaryDirectory folder;
};

TEST_F(Sketch, CoversTheSameGroundWithSlopesForSteps) {
    const Heightfield field = read_elevation(painting(101, 46, 50), {.cell = 30, .sketch = 11}).field;
    EXPECT_EQ(field.place.spacing, 300);
    ASSERT_EQ(field.heights.width(), 11);
    ASSERT_EQ(field.heights.height(), 6);
    for (int row = 0; row < 6; ++row) {
        EXPECT_THAT(field.heights.row(row).first(5), Each(1000));
        EXPECT_EQ(field.heights(5, row), 450);
        EXPECT_THAT(field.heights.row(row).last(5), Each(0));
    }
}

TEST_F(Sketch, OfAWorldBlendsAcrossTheDateLine) {
    const WorldMap map = read_world_map(painting(64, 32, 32), {.sketch = 8}).value;
    ASSERT_EQ(map.heights.height(), 4);
    EXPECT_THAT(map.heights.row(0), testing::ElementsAre(0.75, 1, 1, 0.75, -0.75, -1, -1, -0.75));
    EXPECT_TRUE(map.is_mask());
    EXPECT_THAT(
        [&] {
            read_world_map(folder / "a.png", {.range = Range{-9, 9}, .sketch = 8});
        },
        test::fails_with(ErrorKind::bad_input, "land mask"));
}

TEST_F(Sketch, IsSuggestedOnlyForALargePaintingAndNeverEnlargesOne) {
    EXPECT_THAT(read_elevation(painting(100, 100, 50)).notes, Contains(HasSubstr("--sketch")));
    EXPECT_THAT(read_elevation(painting(20, 20, 10)).notes, Not(Contains(HasSubstr("--sketch"))));
    EXPECT_EQ(read_elevation(painting(20, 20, 10), {.sketch = 20}).field.heights(9, 0), 1000);
    EXPECT_EQ(read_elevation(painting(20, 20, 10), {.sketch = 50}).field.heights.width(), 20);
}

}  // namespace
}  // namespace tafoni
