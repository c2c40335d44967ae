// All of eroded land's tuned numbers that depend on scale. Curves run over a level's spacing in metres.
#include "relief/style.h"

#include <tafoni/core/bounds.h>

#include "core/curve.h"

#include <algorithm>
#include <cmath>

namespace tafoni::relief {
namespace {

/// The gentlest slope of dry land.
constexpr Curve least_slope = {{{1, 1.5e-3}, {32, 6e-4}, {1024, 2e-4}, {131072, 3e-5}}};

// `Roughening` and `Level` say what each of these does.
constexpr Curve plain_roughness = {{{1, 0.012}, {32, 0.006}, {1024, 0.004}, {8192, 0.003}, {131072, 0.0016}}};
constexpr Curve island_roughness = {{{128, 0}, {512, 0.04}, {4096, 0.05}, {16384, 0.022}, {65536, 0.004}}};
constexpr Curve share_of_rise = {{{1, 0.035}, {4, 0.055}, {8, 0.07}, {16, 0.12}, {64, 0.11}, {512, 0.2}}};
constexpr Curve share_of_bend = {{{2, 0.08}, {32, 0.2}}};
constexpr Curve rockiness = {{{8, 1}, {32, 0}}};
constexpr Curve sharpening = {{{4, 0.08}, {32, 0.22}}};
/// `roughness` scales levels this fine, and leaves the shapes of seas and ranges alone.
constexpr double coarsest_detail = 4096;

/// Gullies give way to plain roughness below about 10 m, or the ground would look combed.
constexpr Curve erosion_passes = {{{8, 0}, {16, 2}, {32, 3}, {128, 4}, {256, 5}}};
constexpr Curve incision = {{{16, 0.11}, {64, 0.15}, {256, 0.14}}};
constexpr Curve creep = {{{16, 0.03}, {256, 0.015}}};
constexpr Curve talus = {{{16, 1.0}, {256, 0.75}}};
constexpr Curve looseness = {{{4, 1}, {64, 0}}};
/// A small channel has no valley to wind in. Jostled across an even slope, its bed would pit the ground.
constexpr Curve dry_winding = {{{20, 0.25}, {64, 1}}};

constexpr Curve steepness = {
    {{32, 0}, {64, 0.28}, {256, 0.45}, {1024, 0.34}, {4096, 0.1}, {16384, 0.02}, {65536, 0.004}}};
/// Low relief means small hills more than it means gentle ones.
constexpr Curve relief_exponent = {{{256, 0.4}, {1024, 1}, {4096, 1.4}}};
/// Layered land rises only at short scales, so its large rivers stay low, in canyons.
constexpr Curve canyon_steepness = {{{512, 1.5}, {1024, 1.3}, {2048, 0.45}, {4096, 0.1}, {16384, 0}}};

constexpr Curve lake_chance = {
    {{64, 0}, {128, 0.04}, {256, 0.2}, {1024, 0.8}, {2048, 0.6}, {4096, 0.3}, {8192, 0}}};
constexpr Range lake_depths = {1.2, 6};
constexpr Curve inlet_chance = {{{32, 0}, {64, 0.25}, {512, 0.7}, {8192, 0.5}}};

// These two run over how many times finer than the user's grid a level is.
/// Offsets at the first level add most to the error, and those of the next few most to the slopes.
constexpr Curve share_below_grid = {{{1, 1}, {2, 0.5}, {4, 0.85}, {8, 1.25}, {32, 1}}};
/// A grid's land has no uplift to give it crests and valleys, so it takes this many times more passes, each
/// gentler.
constexpr Curve patience_below_grid = {{{1, 1}, {2, 2.4}, {16, 2.4}, {128, 1}}};
/// Three levels below the grid, detail begins to forget how rough the grid was. At the scale of gullies,
/// which surveys smooth away, it does so after two.
constexpr float forgetting = 0.7F;
constexpr double gully_spacing = 40;

/// At 1000 mm of rain a year: the catchment of the smallest river, and half-widths at a catchment of 1 km².
constexpr double least_river_area = 2e6;
constexpr double water_half_width = 1.6;
constexpr double floor_half_width = 45;

/// Offsets of the levels below the drained ones.
constexpr Curve grain_slope = {{{0.01, 0.04}, {1, 0.012}}};
constexpr double grain_share_of_rise = 0.06;

RiverSizes river_sizes(const Temper& temper) {
    const double runoff = std::max(temper.rainfall / 1000, 0.02);
    return {.least_area = static_cast<float>(least_river_area / (runoff * runoff)),
            .water = static_cast<float>(water_half_width * std::sqrt(runoff)),
            .floor = static_cast<float>(floor_half_width * temper.valleys)};
}

double steepness_at(const Temper& temper, double cell) {
    return steepness(cell) * math::pow(temper.relief, relief_exponent(cell)) *
           math::mix(1.0, canyon_steepness(cell), temper.strata);
}

/// Near 0 until `lakes` nears 1, where lakes of every size crowd together.
double lakeland(const Temper& temper) {
    return temper.lakes * temper.lakes * temper.lakes * temper.lakes;
}

double lake_chance_at(const Temper& temper, double cell) {
    const double usual = temper.lakes * lake_chance(cell);
    return usual > 0 ? math::mix(usual, 1.0, lakeland(temper)) : 0;
}

/// How many times finer than the user's grid a level is. 0 if there is no grid.
double refinement(const Temper& temper, double cell) {
    return temper.grid_cell / cell;
}

Roughening roughening_at(const Temper& temper, double cell) {
    const double finer = refinement(temper, cell);
    const double detail =
        (cell <= coarsest_detail || finer > 1 ? temper.roughness : 1) * share_below_grid(finer);

    return {.everywhere = static_cast<float>(detail * temper.relief * plain_roughness(cell) * cell),
            .coastal = static_cast<float>(temper.islands * temper.relief * island_roughness(cell) * cell),
            .per_rise = static_cast<float>(detail * share_of_rise(cell)),
            .per_bend = static_cast<float>(detail * share_of_bend(cell)),
            .sharpening = static_cast<float>(std::min(temper.erosion, 1.0) * sharpening(cell)),
            .rockiness = static_cast<float>(rockiness(cell)),
            .forgetting = finer >= (cell > gully_spacing ? 8 : 4) ? forgetting : 0};
}

Level level_at(const Temper& temper, int depth, double cell, double least_drop) {
    const double finer = refinement(temper, cell);
    const double patience = patience_below_grid(finer);
    return {.random = Random(temper.seed).fork("eroded").fork("level", depth),
            .depth = depth,
            .cell = static_cast<float>(cell),
            .least_drop = static_cast<float>(std::max(least_slope(cell) * cell, least_drop)),
            .erosion_passes = static_cast<int>(std::lround(patience * erosion_passes(cell))),
            .incision = static_cast<float>(temper.erosion * incision(cell) / math::pow(patience, 0.7)),
            .creep = static_cast<float>(creep(cell) * std::max(3 - 2 * temper.erosion, 1.0)),
            .talus = static_cast<float>(talus(cell)),
            .looseness = static_cast<float>(looseness(cell)),
            .dry_winding = static_cast<float>(dry_winding(cell)),
            .lake_chance = static_cast<float>(lake_chance_at(temper, cell)),
            .lake_depth = static_cast<float>(math::mix(lake_depths.low, lake_depths.high, lakeland(temper))),
            .inlet_chance = static_cast<float>(inlet_chance(cell)),
            .rivers = river_sizes(temper),
            .pin_spacing = finer > 1 ? static_cast<int>(finer) : 0};
}

}  // namespace

LevelStyle level_style(const Temper& temper, int depth, double cell) {
    // It survives being added to any height of this world.
    const double surest_drop = temper.highest * 0x1p-22;
    return {cell, level_at(temper, depth, cell, surest_drop), roughening_at(temper, cell),
            static_cast<float>(steepness_at(temper, cell))};
}

Refinement grain_style(const Temper& temper, Interpolation rule, int depth, double cell) {
    return {rule,
            {.least = static_cast<float>(temper.roughness * grain_slope(cell) * cell),
             .per_rise = static_cast<float>(temper.roughness * grain_share_of_rise),
             .most_rise = static_cast<float>(2 * cell)},
            Random(temper.seed).fork("grain", depth)};
}

}  // namespace tafoni::relief
