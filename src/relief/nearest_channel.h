#pragma once

#include "relief/land.h"

#include <span>
#include <vector>

namespace tafoni::relief {

/// How many nodes from a channel's node `nearest_channels` looks.
inline constexpr int widest_stroke = 3;

/// The step from a channel's node to its receiver, with a width. Lengths are in cells.
struct Stroke {
    int node;
    float half_width;
    /// Nodes farther from its middle line than this are not affected.
    float radius;
};

/// A node, and the stroke whose edge is nearest to it.
struct Reach {
    int node;
    const Stroke* stroke;
    /// From the stroke's middle line.
    float distance;
    /// The channel's surface there.
    float level;
};

std::vector<Reach> nearest_channels(const Land& land, std::span<const Stroke> strokes);

}  // namespace tafoni::relief
