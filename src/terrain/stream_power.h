// One step of river erosion on a whole, bounded grid: the stream power law, solved implicitly as by Braun and
// Willett (2013), with a threshold slope for landslides. Lengths across the ground are in cells.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/context.h>
#include <tafoni/core/random.h>

namespace tafoni::terrain {

struct StreamPower {
    /// At each node, the share of its drop that it loses if nothing drains through it.
    Grid<float> erodibility;
    /// At each node, the most that it may stand above ground one cell away.
    Grid<float> steepest_rise;
    float largest_catchment = 1;  ///< In nodes. A larger river cuts no faster.
    float base_level = 0;         ///< No stream cuts below it.
};

/// The steepest drop from each node to a neighbour, per cell.
Grid<float> steepest_drops(const Grid<float>& heights, const Context& context);

/// Raises every node until it drains to an outlet or over the grid's edge, falling by at least its
/// `least_drops` (Barnes's Priority-Flood).
void fill_to_outlets(const Grid<std::uint8_t>& is_outlet, const Grid<float>& least_drops,
                     Grid<float>& heights);

/// Lowers each node towards the one that it drains to. Pits end their streams.
void incise_streams(const StreamPower& law, const Random& random, Grid<float>& heights,
                    const Context& context);

}  // namespace tafoni::terrain
