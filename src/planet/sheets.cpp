#include "planet/sheets.h"

#include <algorithm>

namespace tafoni::planet {
namespace {

using relief::Direction;

/// The six neighbour directions, as indices into `relief::steps`, sixty degrees apart and anticlockwise.
constexpr std::array<Direction, 6> directions_by_angle = {0, 4, 2, 1, 5, 3};

/// A node's address in another sheet, and by how many sixths of a circle its directions rotate on the way
/// there.
struct SeamCrossing {
    SheetVertex node;
    int sixth_turns = 0;
};

/// Moves a node into the neighbouring sheet, across the side that the node lies farthest beyond.
SeamCrossing cross_seam(std::int64_t n, const SheetVertex& node) {
    const auto [sheet, i, j] = node;
    // Each hemisphere has a ring of five sheets. These are the positions in a ring of this sheet and of those
    // on either side.
    const bool is_northern = sheet < ring_sheets;
    const int ring_index = is_northern ? sheet : sheet - ring_sheets;
    const int previous = ring_index == 0 ? ring_sheets - 1 : ring_index - 1;
    const int next = ring_index == ring_sheets - 1 ? 0 : ring_index + 1;
    const std::int64_t max_overshoot = std::max(std::max(-i, -j), std::max(i, j) - n);
    // The four cases are i < 0, j < 0, i >= n and j >= n. A neighbour in the other ring is only translated;
    // one in the same ring is also rotated by a sixth of a circle about their pole.
    if (i < 0 && -i == max_overshoot)
        return is_northern ? SeamCrossing{{previous, i + n - j, i + n}, 1}
                           : SeamCrossing{{ring_index, i + n, j}};
    if (j < 0 && -j == max_overshoot)
        return is_northern ? SeamCrossing{{ring_sheets + previous, i, j + n}}
                           : SeamCrossing{{ring_sheets + previous, j + n, j + n - i}, -1};
    if (i - n == max_overshoot)
        return is_northern ? SeamCrossing{{ring_sheets + ring_index, i - n, j}}
                           : SeamCrossing{{ring_sheets + next, i - j, i - n}, 1};
    return is_northern ? SeamCrossing{{next, j - n, j - i}, -1} : SeamCrossing{{next, i, j - n}};
}

/// Crosses seams until the node lies in the sheet that owns it.
SeamCrossing cross_to_owner(int level, const SheetVertex& node) {
    const std::int64_t n = sheet_side(level);
    SheetVertex here = node;
    int sixth_turns = 0;
    // The shift is nonzero while i or j lies outside [0, n).
    while (((here.i | here.j) >> level) != 0) {
        if (here.sheet < ring_sheets && here.i == 0 && here.j == n) return {poles_of(level)[0], sixth_turns};
        if (here.sheet >= ring_sheets && here.i == n && here.j == 0) return {poles_of(level)[1], sixth_turns};
        const SeamCrossing next = cross_seam(n, here);
        here = next.node;
        sixth_turns += next.sixth_turns;
    }
    return {here, sixth_turns};
}

SheetVertex neighbour_of(int level, const SheetVertex& node, Direction direction) {
    return owner_of(level,
                    {node.sheet, node.i + relief::steps[direction].x, node.j + relief::steps[direction].z});
}

}  // namespace

SheetVertex owner_of(int level, const SheetVertex& node) {
    return cross_to_owner(level, node).node;
}

relief::DirectionMap direction_map_of(int level, const SheetVertex& node) {
    const SeamCrossing crossing = cross_to_owner(level, node);
    relief::DirectionMap direction_map;
    direction_map.fill(relief::nowhere);
    for (int angle = 0; angle < 6; ++angle)
        direction_map[directions_by_angle[angle]] =
            directions_by_angle[((angle - crossing.sixth_turns) % 6 + 6) % 6];
    // Only the icosahedron's own twelve vertices have both coordinates at multiples of n.
    if (((crossing.node.i | crossing.node.j) & (sheet_side(level) - 1)) != 0) return direction_map;

    // Those twelve have only five neighbours, so two of the six directions lead to the same one, and which
    // two depends on the sheet. Match the directions by the vertex that they lead to.
    for (const Direction at_owner : directions_by_angle) {
        for (const Direction at_node : directions_by_angle) {
            if (neighbour_of(level, node, at_node) == neighbour_of(level, crossing.node, at_owner))
                direction_map[at_owner] = at_node;
        }
    }
    return direction_map;
}

Region clipped(const Region& region, std::int64_t side) {
    const std::int64_t x = std::max<std::int64_t>(region.x, 0);
    const std::int64_t z = std::max<std::int64_t>(region.z, 0);
    const std::int64_t width = std::min(region.last_x() + 1, side) - x;
    const std::int64_t height = std::min(region.last_z() + 1, side) - z;
    return width > 0 && height > 0 ? Region{x, z, static_cast<int>(width), static_cast<int>(height)}
                                   : Region{};
}

SheetBoxes split_by_owning_sheet(int level, const SheetBoxes& boxes) {
    SheetBoxes owners;
    for_each_box(boxes, [&](int sheet, const Region& wanted) {
        owners[sheet] = bounds_of(owners[sheet], clipped(wanted, sheet_side(level)));
        for_each_ghost(level, sheet, wanted, [&](std::int64_t, std::int64_t, const SheetVertex& owner) {
            Region& box = owners[owner.sheet];
            if (!box.contains(owner.i, owner.j)) box = bounds_of(box, {owner.i, owner.j, 1, 1});
        });
    });
    return owners;
}

}  // namespace tafoni::planet
