#include "relief/seams.h"

namespace tafoni::relief {

void sync_land_ghosts(std::span<const LandChart> charts) {
    for (const LandChart& chart : charts) {
        for (const GhostNode& ghost : chart.ghosts) {
            const auto at_source = [&](const auto& field) { return field[ghost.source]; };
            copy_node(charts[ghost.owner].child, at_source, ghost.directions, chart.child, ghost.node);
        }
    }
}

}  // namespace tafoni::relief
