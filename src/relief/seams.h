// A surface that no one rectangular grid can hold, such as a sphere, is made in several overlapping grids,
// the *charts*. Each node is owned by one chart, and only the owner's result counts. Other charts hold *ghost
// nodes*: copies, which are refreshed from the owner after every step that their neighbours depend on.
#pragma once

#include "relief/conditions.h"
#include "relief/land_grid.h"
#include "relief/level_params.h"

#include <span>

namespace tafoni::relief {

/// Maps each direction of one chart to the same direction in another.
using DirectionMap = std::array<Direction, nowhere + 1>;

struct GhostNode {
    int node;  ///< The ghost's row-major index in its own chart.
    /// The index of the chart that owns the node, and the node's index in that chart.
    std::size_t owner;
    int source;
    DirectionMap directions;  ///< From the owner's directions to this chart's.
};

/// The inputs and the output of one chart at one level of refinement.
struct LandChart {
    const LevelParams& level;
    const LocalConditions& conditions;
    const LandGrid& parent;  ///< The coarser level.
    LandGrid& child;         ///< The level being made, at twice the resolution.
    std::span<const GhostNode> ghosts;
};

/// Refreshes the ghosts in the field that `field_of(index of a chart)` returns.
template <class FieldOf>
void sync_ghosts(std::span<const LandChart> charts, const FieldOf& field_of) {
    for (std::size_t i = 0; i < charts.size(); ++i) {
        auto& field = field_of(i);
        for (const GhostNode& ghost : charts[i].ghosts)
            field[ghost.node] = field_of(ghost.owner)[ghost.source];
    }
}

/// Refreshes the ghosts in every array of each chart's child.
void sync_land_ghosts(std::span<const LandChart> charts);

/// Copies a node of another chart to index `node` of `to`, rotating its directions. `read(array)` returns the
/// node's value in one of `from`'s arrays.
template <class From, class Read>
void copy_node(const From& from, const Read& read, const DirectionMap& directions, LandGrid& to, int node) {
    to.ground[node] = read(from.ground);
    to.surface[node] = read(from.surface);
    to.area[node] = read(from.area);
    to.runoff[node] = read(from.runoff);
    to.firmness[node] = read(from.firmness);
    to.soil[node] = read(from.soil);
    to.sediment[node] = read(from.sediment);
    to.water[node] = read(from.water);
    to.role[node] = read(from.role);
    to.receiver[node] = directions[read(from.receiver)];
    // The shift, the channel's offset within its cell, is a vector, so it is rotated too.
    const Step east = steps[directions[direction_of(1, 0)]];
    const Step south = steps[directions[direction_of(0, 1)]];
    const auto shift = [&](int per_x, int per_z) {
        return static_cast<std::int8_t>(
            std::clamp(per_x * read(from.shift_x) + per_z * read(from.shift_z), -127, 127));
    };
    to.shift_x[node] = shift(east.x, south.x);
    to.shift_z[node] = shift(east.z, south.z);
}

}  // namespace tafoni::relief
