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
    const auto upper = [sheet = sheet](int onward) { return (sheet + ring_sheets + onward) % ring_sheets; };
    const auto lower = [&](int onward) { return ring_sheets + upper(onward); };
    const std::int64_t farthest = std::max({-i, -j, i - n, j - n});
    const int side = i < 0 && -i == farthest ? 0 : j < 0 && -j == farthest ? 1 : i - n == farthest ? 2 : 3;
    const std::array<Crossing, 8> ways = {{{{upper(-1), i + n - j, i + n}, 1},
                                           {{lower(-1), i, j + n}, 0},
                                           {{lower(0), i - n, j}, 0},
                                           {{upper(1), j - n, j - i}, -1},
                                           {{upper(0), i + n, j}, 0},
                                           {{lower(-1), j + n, j + n - i}, -1},
                                           {{lower(1), i - j, i - n}, 1},
                                           {{upper(1), i, j - n}, 0}}};
    return ways[side + (sheet < ring_sheets ? 0 : 4)];
}

Crossing way_to_owner(int level, const Vertex& node) {
    const std::int64_t n = side_of(level);
    Crossing way = {node};
    while (std::min(way.node.i, way.node.j) < 0 || std::max(way.node.i, way.node.j) >= n) {
        const Vertex pole = poles_of(level)[way.node.sheet / ring_sheets];
        if (way.node.i == pole.i && way.node.j == pole.j) return {pole, way.turns};
        const Crossing next = cross(n, way.node);
        way = {next.node, way.turns + next.turns};
    }
    return way;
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
