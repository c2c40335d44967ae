#include "terrain/landmarks/spills.h"

#include <fmt/format.h>

namespace tafoni::terrain {

void check_for_spills(const DrainageGrid& grid) {
    constexpr float highest_step = 0.3F;
    for (int node = 0; node < grid.all().size(); ++node) {
        const Spot& lake = grid.spot(node);
        if (!lake.is_lake_bed || !lake.is_wet() || grid.distances.data()[node] <= 0) continue;
        const float level = lake.water.surface;
        grid.for_each_neighbour(node, [&](int next) {
            const Spot& spot = grid.spot(next);
            const bool is_lowered = grid.seen_before.data()[next] >= level - highest_step &&
                                    spot.visible_height() < level - highest_step;
            const bool stands_above = spot.is_lake_bed && spot.is_wet() && grid.distances.data()[next] <= 0 &&
                                      spot.water.surface > level + highest_step;
            if (!is_lowered && !stands_above) return;
            throw PlanningError({fmt::format("breaks into a lake whose water lies at {:.1f} m,", level),
                                 lake.position, "Move it away, or give it that height."});
        });
    }
}

}  // namespace tafoni::terrain
