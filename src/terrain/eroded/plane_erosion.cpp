#include "terrain/eroded/plane_erosion.h"

#include "core/math.h"
#include "relief/route.h"
#include "relief/upsample.h"
#include "relief/white_noise.h"

#include <cassert>

namespace tafoni::terrain {
namespace {

using relief::LandGrid;
using relief::NodeField;

/// Level 0's pits (local minima) are sunk below sea level by this fraction of its height range.
constexpr double root_pit_depth = 0.12;
/// Levels with fewer cells than this between the DEM's island and the sea floor add no random detail.
constexpr double min_cells_across_shelf = 8;

std::optional<DemBlender> make_dem_blender(const TerrainParams& params, const LatticeLevels& lattice) {
    return params.elevation.value ? std::optional(DemBlender(params, lattice)) : std::nullopt;
}

bool is_pit(const LandGrid& land, const NodeField<float>& heights, int node) {
    for (int direction = 0; direction < land.neighbourhood.count; ++direction) {
        if (heights[node + land.offset(direction)] < heights[node]) return false;
    }
    return true;
}

}  // namespace

PlaneErosion::PlaneErosion(const TerrainParams& params, const LatticeLevels& lattice)
    : styles_(params, lattice),
      dem_blender_(make_dem_blender(params, lattice)),
      outside_(params.outside),
      uplift_(params, lattice, dem_blender()),
      strata_(params, lattice) {
    for (relief::LevelStyle& style : styles_.drained) {
        if (is_open_sea(style.level.depth)) style.roughening = {};
    }
}

bool PlaneErosion::is_open_sea(int level) const {
    return dem_blender_ && outside_ == Outside::sea && level <= dem_blender_->dem_level() &&
           (level == 0 ||
            styles_.drained[level].level.cell * min_cells_across_shelf > dem_blender_->shelf_width());
}

Region PlaneErosion::parents_of(int level, const Region& region) const {
    const relief::LevelParams& params = styles_.drained[level].level;
    return relief::parents_of(params, relief::with_apron(params, relief::eight_neighbours, region));
}

/// Level 0 is white noise, with every local minimum sunk below the sea. Every river then reaches a sea within
/// a few nodes, so drainage can be computed locally on an endless plane.
LandGrid PlaneErosion::root(const Region& region) const {
    const relief::LevelParams& level = styles_.drained[0].level;
    const auto [low, high] = styles_.root_heights;
    LandGrid land(region.grown(1 + relief::routing_radius));
    const NodeField<float> noise = relief::white_noise(level.random.fork("heights"), land.region);
    for (int node = 0; node < noise.size(); ++node) {
        auto ground = static_cast<float>(math::mix(low, high, 0.5 + 0.5 * noise[node]));
        if (is_pit(land, noise, node))
            ground = std::min(ground, static_cast<float>(styles_.sea_level - root_pit_depth * (high - low)));
        if (is_open_sea(0)) ground = dem_blender_->sea_floor();
        land.ground[node] = ground;
        land.surface[node] = std::max(ground, styles_.sea_level);
        land.water[node] = ground <= styles_.sea_level ? relief::sea : relief::dry;
        land.area[node] = 0;
        land.runoff[node] = land.firmness[node] = 1;
    }
    relief::route(level, land);
    return land;
}

LandGrid PlaneErosion::refined(int level, const Region& region, const LandGrid& parent,
                               Routing routing) const {
    assert(level > 0 && level < std::ssize(styles_.drained));
    relief::LevelStyle style = styles_.drained[level];
    const Region widest = relief::with_apron(style.level, relief::eight_neighbours, region);
    style.level.routes_flow = routing == Routing::whole || relief::flow_changes_heights(style.level);
    Region padded = relief::with_apron(style.level, relief::eight_neighbours, region);
    // Rounded up to whole vectors, a narrower apron could end east of what `parent` covers.
    padded.x -= std::max<std::int64_t>(padded.last_x() - widest.last_x(), 0);
    LandGrid child = relief::upsample_land(style, styles_.sea_level, parent, padded);
    relief::drain_child(style.level, uplift_.conditions(style, child.region), parent, child);
    strata_.terrace_land(level, child);
    return child;
}

}  // namespace tafoni::terrain
