#include "terrain/eroded/plane.h"

#include "core/math.h"
#include "relief/dice.h"
#include "relief/rough_ground.h"
#include "relief/route.h"

namespace tafoni::terrain {
namespace {

using relief::Field;
using relief::Land;

/// Level 0's pits are sunk this share of its range of heights below the sea.
constexpr double pit_depth = 0.12;
/// Levels with fewer cells than this across the island's shelf invent nothing.
constexpr double shelf_cells = 8;

std::optional<Surroundings> surroundings_of(const TerrainParams& params, const Lattice& lattice) {
    return params.elevation.value ? std::optional(Surroundings(params, lattice)) : std::nullopt;
}

bool is_pit(const Land& land, const Field<float>& heights, int node) {
    for (int direction = 0; direction < land.neighbourhood.count; ++direction) {
        if (heights[node + land.offset(direction)] < heights[node]) return false;
    }
    return true;
}

}  // namespace

Plane::Plane(const TerrainParams& params, const Lattice& lattice)
    : style_(params, lattice),
      surroundings_(surroundings_of(params, lattice)),
      outside_(params.outside),
      uplift_(params, lattice, surroundings()) {
    for (relief::LevelStyle& style : style_.drained) {
        if (is_open_sea(style.level.depth)) style.roughening = {};
    }
}

bool Plane::is_open_sea(int level) const {
    return surroundings_ && outside_ == Outside::sea && level <= surroundings_->grid_level() &&
           (level == 0 || style_.drained[level].level.cell * shelf_cells > surroundings_->shelf());
}

Region Plane::with_apron(int level, const Region& region) const {
    return relief::with_apron(style_.drained[level].level, relief::eight, region);
}

Region Plane::parents_of(int level, const Region& region) const {
    return relief::parents_of(with_apron(level, region));
}

/// Every pit is put under the sea, which bounds every catchment without drawing a border anywhere.
Land Plane::root(const Region& region) const {
    const relief::Level& level = style_.drained[0].level;
    const auto [low, high] = style_.root_heights;
    Land land(region.grown(1 + relief::routing_reach));
    const Field<float> dice = relief::roll_dice(level.random.fork("heights"), land.region);
    for (int node = 0; node < dice.size(); ++node) {
        auto ground = static_cast<float>(math::mix(low, high, 0.5 + 0.5 * dice[node]));
        if (is_pit(land, dice, node))
            ground = std::min(ground, static_cast<float>(style_.sea_level - pit_depth * (high - low)));
        if (is_open_sea(0)) ground = surroundings_->sea_floor();
        land.ground[node] = ground;
        land.surface[node] = std::max(ground, style_.sea_level);
        land.water[node] = ground <= style_.sea_level ? relief::sea : relief::dry;
        land.area[node] = 0;
        land.runoff[node] = land.firmness[node] = 1;
    }
    relief::route(level, land);
    return land;
}

Land Plane::refined(int level, const Region& region, const Land& parent) const {
    const relief::LevelStyle& style = style_.drained[level];
    Land child = relief::rough_ground(style, style_.sea_level, parent, with_apron(level, region));
    relief::drain_child(style.level, uplift_.conditions(style, child.region), parent, child);
    return child;
}

}  // namespace tafoni::terrain
