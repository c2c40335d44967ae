// Addresses on the subdivided icosahedron. At level l, each of ten rhombic sheets *owns* the vertices
// [0, n) x [0, n) with n = 2^l. Sheets 0 to 4 meet at the north pole, and sheet 0 owns that as (0, n). Sheets
// 5 to 9 meet at the south pole, and sheet 5 owns that as (n, 0).
//
// Coordinates beyond a sheet unfold its neighbours into its plane. Such a node is a *ghost* of its owner's.
#pragma once

#include <tafoni/planet/planet.h>

#include "asset/region.h"
#include "relief/seams.h"

#include <array>

namespace tafoni::planet {

inline constexpr int ring_sheets = planet_sheets / 2;

/// The level that is made as a whole. Finer ones are made a region at a time.
inline constexpr int base_level = 8;

constexpr std::int64_t side_of(int level) {
    return std::int64_t{1} << level;
}

struct Vertex {
    int sheet = 0;
    std::int64_t i = 0;
    std::int64_t j = 0;

    friend bool operator==(const Vertex&, const Vertex&) = default;
};

Vertex owner_of(int level, const Vertex& node);

/// What the directions at the owner of `node` are called in the node's own sheet.
relief::Compass compass_of(int level, const Vertex& node);

/// The part of `region` that lies in [0, side) x [0, side).
Region clipped(const Region& region, std::int64_t side);

inline bool is_owned(int level, const Region& region) {
    return clipped(region, side_of(level)) == region;
}

/// Calls `visit(x, z, owner)` for the nodes of `region` outside [0, n) x [0, n), and so for the poles too.
template <class Visit>
void for_each_ghost(int level, int sheet, const Region& region, const Visit& visit) {
    const Region own = clipped(region, side_of(level));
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

/// A rectangle in each sheet, most of them empty.
using Boxes = std::array<Region, planet_sheets>;

inline Boxes boxes_of(int sheet, const Region& region) {
    Boxes boxes;
    boxes[sheet] = region;
    return boxes;
}

/// Boxes that hold the owner of every node in `charts`.
Boxes owners_of(int level, const Boxes& charts);

/// Calls `visit(sheet, box)` for those that are not empty.
template <class Visit>
void for_each_box(const Boxes& boxes, const Visit& visit) {
    for (int sheet = 0; sheet < planet_sheets; ++sheet) {
        if (boxes[sheet].width > 0) visit(sheet, boxes[sheet]);
    }
}

/// All that a sheet owns but for a pole, at a level that is small enough to hold whole.
inline Region whole_sheet(int level) {
    return {0, 0, 1 << level, 1 << level};
}

constexpr std::array<Vertex, 2> poles_of(int level) {
    return {{{0, 0, side_of(level)}, {ring_sheets, side_of(level), 0}}};
}

}  // namespace tafoni::planet
