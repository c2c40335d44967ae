// A river that is too narrow to have wetted its own node is a *thread*.
#pragma once

#include "relief/land.h"
#include "relief/level.h"

namespace tafoni::relief {

/// A river shows at a level only if it drains this many nodes, so that a map of any scale has about as many.
inline constexpr float shown_river_nodes = 500;

inline float least_thread_area(const Level& level) {
    return std::max(level.rivers.least_area, shown_river_nodes * level.cell * level.cell);
}

/// Whether a map shows a river from the node to its receiver. It shows none within a lake.
inline bool has_river_step(const Level& level, const Land& land, int node) {
    if (land.area[node] < least_thread_area(level) || land.receiver[node] == nowhere) return false;
    return land.water[node] != lake || land.water[land.receiver_of(node)] != lake;
}

/// Calls `visit(column, row, half_width)` for each node of `land` that a thread passes through.
template <class Visit>
void for_each_thread(const Level& level, const LandView& land, const Visit& visit) {
    const float least = least_thread_area(level);
    for (int row = 0; row < land.region.height; ++row) {
        const std::span<const float> areas = land.area.row(row);
        for (int column = 0; column < land.region.width; ++column) {
            if (areas[column] >= least && land.water(column, row) == dry)
                visit(column, row, level.rivers.half_width(areas[column]));
        }
    }
}

/// Sinks `ground`, which lies over `land`, to the beds of its threads.
inline void cut_threads(const Level& level, const LandView& land, GridView<float> ground) {
    for_each_thread(level, land, [&](int column, int row, float half_width) {
        if ((land.role(column, row) & pinned) == 0) ground(column, row) -= RiverSizes::depth(half_width);
    });
}

}  // namespace tafoni::relief
