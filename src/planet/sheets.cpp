#include "planet/sheets.h"

#include <algorithm>

namespace tafoni::planet {
namespace {

using relief::Direction;

/// Sixty degrees apart, anticlockwise.
constexpr std::array<Direction, 6> by_angle = {0, 4, 2, 1, 5, 3};

/// A node in another sheet, and by how many sixths of a circle its directions turn on the way there.
struct Crossing {
    Vertex node;
    int turns = 0;
};

/// Crosses the side that the node lies farthest beyond.
Crossing cross(std::int64_t n, const Vertex& node) {
    const auto [sheet, i, j] = node;
    const bool is_upper = sheet < ring_sheets;
    const int own = is_upper ? sheet : sheet - ring_sheets;
    const int before = own == 0 ? ring_sheets - 1 : own - 1;
    const int after = own == ring_sheets - 1 ? 0 : own + 1;
    const std::int64_t farthest = std::max(std::max(-i, -j), std::max(i, j) - n);
    if (i < 0 && -i == farthest)
        return is_upper ? Crossing{{before, i + n - j, i + n}, 1} : Crossing{{own, i + n, j}};
    if (j < 0 && -j == farthest)
        return is_upper ? Crossing{{ring_sheets + before, i, j + n}}
                        : Crossing{{ring_sheets + before, j + n, j + n - i}, -1};
    if (i - n == farthest)
        return is_upper ? Crossing{{ring_sheets + own, i - n, j}}
                        : Crossing{{ring_sheets + after, i - j, i - n}, 1};
    return is_upper ? Crossing{{after, j - n, j - i}, -1} : Crossing{{after, i, j - n}};
}

Crossing way_to_owner(int level, const Vertex& node) {
    const std::int64_t n = side_of(level);
    Vertex here = node;
    int turns = 0;
    while (((here.i | here.j) >> level) != 0) {
        if (here.sheet < ring_sheets && here.i == 0 && here.j == n) return {poles_of(level)[0], turns};
        if (here.sheet >= ring_sheets && here.i == n && here.j == 0) return {poles_of(level)[1], turns};
        const Crossing next = cross(n, here);
        here = next.node;
        turns += next.turns;
    }
    return {here, turns};
}

Vertex neighbour_of(int level, const Vertex& node, Direction direction) {
    return owner_of(level,
                    {node.sheet, node.i + relief::steps[direction].x, node.j + relief::steps[direction].z});
}

}  // namespace

Vertex owner_of(int level, const Vertex& node) {
    return way_to_owner(level, node).node;
}

relief::Compass compass_of(int level, const Vertex& node) {
    const Crossing way = way_to_owner(level, node);
    relief::Compass compass;
    compass.fill(relief::nowhere);
    for (int angle = 0; angle < 6; ++angle)
        compass[by_angle[angle]] = by_angle[((angle - way.turns) % 6 + 6) % 6];
    if (((way.node.i | way.node.j) & (side_of(level) - 1)) != 0) return compass;

    // A vertex with five neighbours lists one twice, and not the same one in every sheet.
    for (const Direction there : by_angle) {
        for (const Direction here : by_angle) {
            if (neighbour_of(level, node, here) == neighbour_of(level, way.node, there))
                compass[there] = here;
        }
    }
    return compass;
}

Region clipped(const Region& region, std::int64_t side) {
    const std::int64_t x = std::max<std::int64_t>(region.x, 0);
    const std::int64_t z = std::max<std::int64_t>(region.z, 0);
    const std::int64_t width = std::min(region.last_x() + 1, side) - x;
    const std::int64_t height = std::min(region.last_z() + 1, side) - z;
    return width > 0 && height > 0 ? Region{x, z, static_cast<int>(width), static_cast<int>(height)}
                                   : Region{};
}

Boxes owners_of(int level, const Boxes& charts) {
    Boxes owners;
    for_each_box(charts, [&](int sheet, const Region& chart) {
        owners[sheet] = bounds_of(owners[sheet], clipped(chart, side_of(level)));
        for_each_ghost(level, sheet, chart, [&](std::int64_t, std::int64_t, const Vertex& owner) {
            Region& box = owners[owner.sheet];
            if (!box.contains(owner.i, owner.j)) box = bounds_of(box, {owner.i, owner.j, 1, 1});
        });
    });
    return owners;
}

}  // namespace tafoni::planet
