// Vertex addresses on the icosphere. The icosahedron's faces are paired into ten rhombic *sheets*. At
// subdivision level l, each sheet *owns* the vertices [0, n) x [0, n) with n = 2^l. Sheets 0 to 4 meet at the
// north pole, which sheet 0 owns as (0, n). Sheets 5 to 9 meet at the south pole, which sheet 5 owns
// as (n, 0).
//
// Coordinates beyond a sheet unfold its neighbours into its plane. Such a node is a *ghost*: a copy of a
// vertex that another sheet owns.
#pragma once

#include <tafoni/planet/planet.h>

#include "asset/region.h"
#include "platform/compiler.h"
#include "relief/seams.h"

#include <algorithm>
#include <array>
#include <cassert>

namespace tafoni::planet {

/// The number of sheets around each pole.
inline constexpr int ring_sheets = planet_sheets / 2;

/// The level that is generated for the whole sphere at once. Finer levels are generated a region at a time.
inline constexpr int base_level = 8;

/// The number of cells along a sheet's side: n.
constexpr std::int64_t sheet_side(int level) {
    return std::int64_t{1} << level;
}

/// A node in a sheet's grid. Each cell's diagonal runs from (i, j) to (i + 1, j + 1), so a node has six
/// neighbours. A `Region` calls the same axes x and z.
struct SheetVertex {
    int sheet = 0;
    std::int64_t i = 0;
    std::int64_t j = 0;

    friend bool operator==(const SheetVertex&, const SheetVertex&) = default;
};

/// The north pole and the south pole, as their owners address them.
constexpr std::array<SheetVertex, 2> poles_of(int level) {
    return {{{0, 0, sheet_side(level)}, {ring_sheets, sheet_side(level), 0}}};
}

/// A node's address in another sheet, and by how many sixths of a circle its directions rotate on the way
/// there.
struct SeamCrossing {
    SheetVertex node;
    int sixth_turns = 0;
};

/// Moves a node into the neighbouring sheet, across the side that the node lies farthest beyond.
inline SeamCrossing cross_seam(std::int64_t n, const SheetVertex& node) {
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
inline SeamCrossing cross_to_owner(int level, const SheetVertex& node) {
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

/// The address of `node` in the sheet that owns it.
inline SheetVertex owner_of(int level, const SheetVertex& node) {
    return cross_to_owner(level, node).node;
}

/// Maps each neighbour direction at the owner of `node` to the same direction in the node's own sheet.
relief::DirectionMap direction_map_of(int level, const SheetVertex& node);

/// The part of `region` that lies in [0, side) x [0, side).
Region clipped(const Region& region, std::int64_t side);

/// The nodes that the sheet owns in and far around `region`. A whole sheet of a fine level is too wide for a
/// `Region`.
inline Region sheet_near(int level, const Region& region) {
    return clipped(region.aligned(2).grown(128), sheet_side(level));
}

/// Whether `region` lies in [0, n) x [0, n), and so has no ghosts.
inline bool is_owned(int level, const Region& region) {
    return clipped(region, sheet_side(level)) == region;
}

/// Whether `region` lies in [0, n] x [0, n], and so has no ghosts but those on the sheet's edge.
inline bool is_within_sheet(int level, const Region& region) {
    return clipped(region, sheet_side(level) + 1) == region;
}

/// Calls `visit(x, z, owner)` for the nodes of `region` outside [0, n) x [0, n), and so for the poles too.
template <class Visit>
TAFONI_FLATTEN void for_each_ghost(int level, int sheet, const Region& region, const Visit& visit) {
    const Region own = clipped(region, sheet_side(level));
    if (own == region) return;
    for (std::int64_t z = region.z; z <= region.last_z(); ++z) {
        for (std::int64_t x = region.x; x <= region.last_x(); ++x) {
            if (own.contains(x, z)) {
                x = own.last_x();
            } else {
                visit(x, z, owner_of(level, {sheet, x, z}));
            }
        }
    }
}

/// A *box* (a rectangle of nodes) in each sheet, most of them empty.
using SheetBoxes = std::array<Region, planet_sheets>;

/// `region` in one sheet, and empty boxes in the rest.
inline SheetBoxes boxes_of(int sheet, const Region& region) {
    assert(sheet >= 0 && sheet < planet_sheets);
    SheetBoxes boxes;
    boxes[sheet] = region;
    return boxes;
}

/// The boxes that hold the owner of every node in `boxes`.
SheetBoxes split_by_owning_sheet(int level, const SheetBoxes& boxes);

/// Calls `visit(sheet, box)` for the boxes that are not empty.
template <class Visit>
void for_each_box(const SheetBoxes& boxes, const Visit& visit) {
    for (int sheet = 0; sheet < planet_sheets; ++sheet) {
        if (boxes[sheet].width > 0) visit(sheet, boxes[sheet]);
    }
}

/// The vertices that a sheet owns, without any pole. The level must be coarse enough to hold in memory.
inline Region whole_sheet(int level) {
    return {0, 0, 1 << level, 1 << level};
}

}  // namespace tafoni::planet
