// Priority-flood (Barnes, Lehman and Mulla, 2014) over a whole globe.
#pragma once

#include <tafoni/core/random.h>

#include "planet/globe.h"

namespace tafoni::planet {

/// The ways from every vertex down to the sea, or to the lake at the bottom of a closed basin.
struct Drainage {
    /// The ground, or the water or silt that fills a hollow.
    Globe surface;
    std::vector<std::uint8_t> water;
    std::vector<relief::Direction> receivers;
    /// All that has a receiver, each after it.
    std::vector<int> order;

    [[nodiscard]] int receiver_of(int vertex) const { return surface.neighbours(vertex)[receivers[vertex]]; }
};

struct Flooding {
    Random random;
    float sea_level;
    /// Dry ground falls by about this much or more from vertex to vertex.
    float least_drop;
    /// The bottoms of closed basins.
    std::vector<int> sinks;
    /// Where a hollow holds water if this is not 0, and silt elsewhere. It may be empty.
    std::vector<std::uint8_t> holds_water;
};

/// There must be some sea, or a sink.
Drainage drain(const Globe& heights, const Flooding& flooding);

/// What each vertex gathers of `rain`, its own included.
Globe gather(const Drainage& drainage, Globe rain);

/// A hollow, by its deepest vertex.
struct Basin {
    int bottom;
    float depth;
    int vertices;
};

/// The hollows that are filled by more than `least_depth`, and which of them each vertex lies in, or -1.
std::pair<std::vector<Basin>, std::vector<int>> find_basins(const Globe& heights, const Drainage& drainage,
                                                            float least_depth);

}  // namespace tafoni::planet
