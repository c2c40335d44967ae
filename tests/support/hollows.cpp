#include "support/hollows.h"

#include <cmath>
#include <queue>
#include <tuple>

namespace tafoni::test {

Grid<float> flood_levels(GridView<const float> surface, const std::function<bool(int, int)>& is_outlet,
                         int neighbours) {
    Grid<float> levels(surface.width, surface.height, NAN);
    std::priority_queue<std::tuple<float, int, int>> front;
    const auto reach = [&](int x, int z, float level) {
        if (x < 0 || z < 0 || x >= surface.width || z >= surface.height || !std::isnan(levels(x, z))) return;
        levels(x, z) = std::max(level, surface(x, z));
        front.emplace(-levels(x, z), x, z);
    };
    for (int z = 0; z < surface.height; ++z) {
        for (int x = 0; x < surface.width; ++x) {
            if (x == 0 || z == 0 || x + 1 == surface.width || z + 1 == surface.height || is_outlet(x, z))
                reach(x, z, -INFINITY);
        }
    }
    while (!front.empty()) {
        const auto [depth, x, z] = front.top();
        front.pop();
        // Six neighbours are the eight without those to the north-east and the south-west.
        for (int i = 0; i < 9; ++i) {
            if (neighbours == 8 || (i % 3 - 1) * (i / 3 - 1) >= 0)
                reach(x + i % 3 - 1, z + i / 3 - 1, -depth);
        }
    }
    return levels;
}

}  // namespace tafoni::test
