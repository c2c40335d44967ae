#include "planet/sheets.h"

namespace tafoni::planet {
namespace {

using relief::Direction;

/// The six neighbour directions, as indices into `relief::steps`, sixty degrees apart and anticlockwise.
constexpr std::array<Direction, 6> directions_by_angle = {0, 4, 2, 1, 5, 3};

SheetVertex neighbour_of(int level, const SheetVertex& node, Direction direction) {
    return owner_of(level,
                    {node.sheet, node.i + relief::steps[direction].x, node.j + relief::steps[direction].z});
}

}  // namespace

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
