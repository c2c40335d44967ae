// Flow routing over a whole sphere: priority flood (Barnes, Lehman and Mulla, 2014), flow accumulation, and
// the search for depressions. Vertices are indices into a `SphereGrid`, with six neighbours each (one
// repeated where there are only five). A vertex's *receiver* is the neighbour that it drains to.
#pragma once

#include <tafoni/core/random.h>

#include "planet/sphere_grid.h"

namespace tafoni::planet {

/// The flow path from every vertex down to the sea, or to the lake at the bottom of a closed basin.
struct SphereDrainage {
    /// The ground, or the top of the water or sediment that fills a depression.
    SphereGrid surface;
    /// Each vertex's `relief::Water`, and the position of its receiver in its list of neighbours.
    std::vector<std::uint8_t> water;
    std::vector<relief::Direction> receivers;
    /// Every vertex that has a receiver, each after its receiver.
    std::vector<int> order;

    [[nodiscard]] int receiver_of(int vertex) const { return surface.neighbours(vertex)[receivers[vertex]]; }
};

struct PriorityFloodParams {
    Random random;
    float sea_level;
    /// Dry ground falls by about this many metres or more from vertex to vertex.
    float min_drop;
    /// The vertices at the bottoms of closed basins.
    std::vector<int> sinks;
    /// By vertex: a depression holds a lake where this is not 0, and sediment elsewhere. May be empty.
    std::vector<std::uint8_t> holds_water;
};

/// Fills depressions and chooses receivers. There must be some sea, or a sink.
SphereDrainage priority_flood(const SphereGrid& heights, const PriorityFloodParams& flooding);

/// The total of `rain` that flows through each vertex, its own included.
SphereGrid accumulate_flow(const SphereDrainage& drainage, SphereGrid rain);

/// A filled depression: its deepest vertex, the depth of the fill there, and its number of vertices.
struct Depression {
    int bottom;
    float depth;
    int vertices;
};

/// The depressions that are filled by more than `min_depth`, and for each vertex the index of its depression,
/// or -1.
std::pair<std::vector<Depression>, std::vector<int>> find_depressions(const SphereGrid& heights,
                                                                      const SphereDrainage& drainage,
                                                                      float min_depth);

}  // namespace tafoni::planet
