// A short-range distance field from the channels of a terrain grid, which gives valley floors and rivers
// their width.
#pragma once

#include "relief/land_grid.h"

#include <span>
#include <vector>

namespace tafoni::relief {

/// How many nodes from a channel node `nearest_channels` searches.
inline constexpr int max_segment_radius = 3;

/// The line from a channel's node to the neighbour that it drains to, with a width. Lengths are in cells
/// (node spacings).
struct ChannelSegment {
    int node;  ///< The row-major index of the upstream node.
    float half_width;
    /// Nodes farther from the centre line than this are not affected.
    float radius;
};

/// A node, and the segment whose edge (centre line plus half-width) is nearest to it.
struct NearestSegment {
    int node;
    const ChannelSegment* segment;
    /// The distance in cells from the segment's centre line.
    float distance;
    /// The height in metres of the channel's surface at the nearest point of the segment.
    float level;
};

/// One entry for each node that is within the radius of some segment, in ascending order.
std::vector<NearestSegment> nearest_channels(const LandGrid& land, std::span<const ChannelSegment> segments);

}  // namespace tafoni::relief
