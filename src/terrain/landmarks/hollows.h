// The hollows that a landmark closes within its margin. Small ones silt up, and large ones hold a pond.
#pragma once

#include "terrain/landmarks/drainage_grid.h"

namespace tafoni::terrain {

/// The heights at which the grid's ground drains, if every hollow within the margin is filled so that it
/// falls by at least `slope`.
Grid<float> filled_ground(const DrainageGrid& grid, double slope);

enum class Ponds { allowed, none };

class Hollows {
public:
    Hollows(const DrainageGrid& grid, Ponds ponds);

    /// `share_at(position)` is how far the ground there may be changed, from 0 to 1.
    void shape(std::span<Spot> spots, const std::function<double(const glm::dvec2&)>& share_at) const;

private:
    struct Node {
        float floor = 0;                ///< The ground, with its silt.
        float silted = 0;               ///< 1 where there is silt.
        float pond = relief::no_water;  ///< The level of a pond at or beside the node.
    };

    void keep_tiles_of(const Grid<Node>& nodes);

    Window nodes_;
    /// Squares of nodes, which share their edges. They are empty where there is no hollow.
    Grid<Grid<Node>> tiles_;
};

}  // namespace tafoni::terrain
