// Finds and carves *narrow rivers*: those too narrow to put any node of the terrain grid under water. Maps
// show them as lines over dry nodes. `level` describes the grid, and `level.cell` is its spacing in metres.
#pragma once

#include "relief/land_grid.h"
#include "relief/level_params.h"

namespace tafoni::relief {

/// A map shows a river only if at least this many nodes drain through it. Counting in nodes gives maps of
/// every scale a similar number of rivers.
inline constexpr float min_mapped_river_nodes = 500;

/// The smallest drainage area, in square metres, that a map shows as a river.
inline float min_mapped_river_area(const LevelParams& level) {
    return std::max(level.rivers.min_area, min_mapped_river_nodes * level.cell * level.cell);
}

/// Whether a map shows a river from the node to its receiver, the neighbour that it drains to. It shows none
/// within a lake.
inline bool has_river_step(const LevelParams& level, const LandGrid& land, int node) {
    if (land.area[node] < min_mapped_river_area(level) || land.receiver[node] == nowhere) return false;
    return land.water[node] != lake || land.water[land.receiver_of(node)] != lake;
}

/// Calls `visit(column, row, half_width)` for each node of `land` that a narrow river passes through. The
/// half-width is in metres.
template <class Visit>
void for_each_narrow_river(const LevelParams& level, const LandView& land, const Visit& visit) {
    const float min_area = min_mapped_river_area(level);
    for (int row = 0; row < land.region.height; ++row) {
        const std::span<const float> areas = land.area.row(row);
        for (int column = 0; column < land.region.width; ++column) {
            if (areas[column] >= min_area && land.water(column, row) == dry)
                visit(column, row, level.rivers.half_width(areas[column]));
        }
    }
}

/// Lowers `ground`, which covers the same nodes as `land`, to the beds of the narrow rivers. Samples of the
/// user's DEM (pinned nodes) keep their heights.
inline void carve_narrow_rivers(const LevelParams& level, const LandView& land, GridView<float> ground) {
    for_each_narrow_river(level, land, [&](int column, int row, float half_width) {
        if ((land.role(column, row) & pinned) == 0) ground(column, row) -= RiverSizes::depth(half_width);
    });
}

}  // namespace tafoni::relief
