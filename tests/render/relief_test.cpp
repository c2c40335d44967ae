// The hillshaded map preview.
#include <tafoni/render/relief.h>

#include "support/errors.h"

namespace tafoni {
namespace {

TEST(Relief, IsLitFromTheNorthWestAndLeavesLevelGroundNearItsColour) {
    // A pyramid on a plain.
    Grid<float> heights(21, 21);
    for (int z = 0; z < 21; ++z) {
        for (int x = 0; x < 21; ++x)
            heights(x, z) = std::max(0, 6 - std::max(std::abs(x - 10), std::abs(z - 10)));
    }
    const Image picture = render_relief({{heights, {.spacing = 2}}, Image(21, 21, {120, 120, 120, 255})});
    EXPECT_NEAR(picture(0, 0).green, 125, 5);
    EXPECT_GT(picture(7, 10).green, 138);
    EXPECT_GT(picture(10, 7).green, 138);
    EXPECT_LT(picture(13, 10).green, 100);
    EXPECT_LT(picture(10, 13).green, 100);
}

TEST(Relief, RefusesColoursOfAnotherSize) {
    const ReliefMap map = {{Grid<float>(2, 2, 0)}, Image(3, 2, Pixel{})};
    EXPECT_THAT([&] { render_relief(map); }, test::fails_with(ErrorKind::bad_value, "one colour"));
}

}  // namespace
}  // namespace tafoni
