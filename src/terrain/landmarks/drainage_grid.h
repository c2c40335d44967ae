// The ground round a landmark at the nodes of a grid, on which the ways of its water are worked out.
#pragma once

#include "asset/bands.h"
#include "terrain/landmarks/base_ground.h"

namespace tafoni::terrain {

/// Nodes are numbered row by row.
struct DrainageGrid {
    /// Covers `area` and a few more nodes all round, at most `spacing` apart.
    DrainageGrid(const BaseGround& base_ground, const Form& form, const Rectangle& area, double spacing);

    [[nodiscard]] Region all() const { return region_of(spots); }
    [[nodiscard]] const Spot& spot(int node) const { return spots.data()[node]; }
    /// Whether the node lies on the landmark, or within its margin.
    [[nodiscard]] bool may_change(int node) const {
        return distances.data()[node] <= 0 || distances.data()[node] < margin;
    }
    /// Nothing if the position is off the grid.
    [[nodiscard]] std::optional<int> node_at(const glm::dvec2& position) const;

    template <class Visit>
    void for_each_neighbour(int node, const Visit& visit) const {
        const Region grid = all();
        for_each_node(overlap(Region{grid.x_of(node), grid.z_of(node), 1, 1}.grown(1), grid),
                      [&](std::int64_t x, std::int64_t z) {
                          if (grid.index(x, z) != node) visit(grid.index(x, z));
                      });
    }

    Window nodes;
    double margin;
    Grid<Spot> spots;         ///< With the landmark's form.
    Grid<float> before;       ///< The heights without it.
    Grid<float> seen_before;  ///< The same, with water.
    Grid<float> distances;    ///< From its edge.
};

/// A way for water, from its first node to its last.
struct WaterWay {
    std::vector<int> starts;
    double level;      ///< Of the water at the starts.
    double floor;      ///< Ground below this is avoided, since the water could not leave it again.
    double width;      ///< Of the water.
    double clearance;  ///< The metres that it keeps from the landmark's edge.
    /// What it costs to end at a node, as metres of level channel, or nothing if it cannot end there.
    std::function<std::optional<double>(int node)> ending;
};

/// The way within the margin that digs the least (Lindsay and Dhun, 2015), or nothing if there is none.
Line least_cost_path(const DrainageGrid& grid, const WaterWay& way);

}  // namespace tafoni::terrain
