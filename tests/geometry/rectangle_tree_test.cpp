// Checks the rectangle tree against a brute-force search.
#include "geometry/rectangle_tree.h"

#include <tafoni/core/random.h>

#include <gmock/gmock.h>

namespace tafoni {
namespace {

/// Has integer coordinates, so that many rectangles only touch.
Rectangle random_rectangle(int index) {
    const auto draw = [index](int which, int limit) { return Random(1).bits(index, which) % limit; };
    const glm::dvec2 low(draw(0, 100), draw(1, 100));
    return {low, low + glm::dvec2(draw(2, 20), draw(3, 20))};
}

TEST(RectangleTree, FindsWhatASearchOfAllWould) {
    for (const int count : {0, 1, 2, 300}) {
        std::vector<Rectangle> all(count);
        for (int i = 0; i < count; ++i) all[i] = random_rectangle(i);
        const RectangleTree tree(all);
        for (int query = 1000; query < 1100; ++query) {
            const auto [low, high] = random_rectangle(query);
            std::vector<std::size_t> expected;
            for (int i = 0; i < count; ++i) {
                if (all[i].low.x <= high.x && all[i].low.y <= high.y && all[i].high.x >= low.x &&
                    all[i].high.y >= low.y)
                    expected.push_back(i);
            }
            EXPECT_EQ(tree.overlapping({low, high}), expected);
        }
    }
}

}  // namespace
}  // namespace tafoni
