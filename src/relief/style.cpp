// The tuned constants of erosion that depend on scale. A `Curve` interpolates between {spacing in
// metres, value} knots, linearly in the spacing's logarithm.
#include "relief/style.h"

#include <tafoni/core/bounds.h>

#include "core/curve.h"
#include "relief/sculpt.h"

#include <algorithm>
#include <cmath>

namespace tafoni::relief {
namespace {

/// The gentlest slope of dry land.
constexpr Curve min_land_slope = {{{1, 1.5e-3}, {32, 6e-4}, {1024, 2e-4}, {131072, 3e-5}}};

/// Stream-power erosion stops at about 10 m, or the ground would look combed. Finer gullies are strokes.
constexpr Curve erosion_passes = {{{8, 0}, {16, 2}, {32, 3}, {128, 4}, {256, 5}}};
/// The fraction of its drop that a node sinks in each pass, at unit runoff.
constexpr Curve incision = {{{16, 0.11}, {64, 0.15}, {256, 0.14}}};
/// How fast the ground creeps downhill, and the slope above which it slides.
constexpr Curve creep = {{{16, 0.03}, {256, 0.015}}};
constexpr Curve talus = {{{16, 1.0}, {256, 0.75}}};
/// 1 where dry channels follow the new ground, and 0 where they cut their inherited bed into it.
constexpr Curve looseness = {{{4, 1}, {64, 0}}};
/// The sideways jitter of dry channels. A small channel has no valley to meander in. Jittered across an even
/// slope, its bed would pit the ground.
constexpr Curve dry_jitter = {{{20, 0.25}, {64, 1}}};

/// Soil slows incision at the fine levels. But a DEM lacks the valleys of about 30 m that give real ground
/// its slopes.
constexpr Curve incision_in_soil = {{{16, 0.8}, {64, 1}}};
constexpr Curve incision_in_soil_below_dem = {{{16, 0.8}, {32, 1.45}, {64, 1}}};
/// On smooth ground, a bed that was cut in would show as a line of pits.
constexpr Curve looseness_in_soil = {{{32, 1}, {128, 0}}};
constexpr Curve ravine_walls = {{{2, 0}, {4, 0.5}, {16, 0.4}, {32, 0}}};
constexpr Curve ravine_clearing = {{{2, 0}, {4, 0.9}, {16, 0.7}, {32, 0}}};
constexpr Curve aggradation_passes = {{{1, 0}, {2, 3}, {4, 6}, {32, 6}, {64, 0}}};
constexpr int undercutting_passes = 3;

// What the controls `glaciers`, `plateau` and `badlands` do at their fullest.
constexpr Curve trough_weight = {{{64, 0}, {128, 0.7}, {256, 1}, {1024, 1}, {2048, 0}}};
constexpr Curve subsidence = {{{64, 0}, {128, 170}, {coarsest_subsiding_spacing, 130}, {512, 0}}};
/// Ice smooths away the gullies of streams.
constexpr Curve glacial_incision = {{{32, 0.6}, {128, 0.3}, {512, 1}}};
/// The part of the plateau's height that each level lifts. They add up to 1.
constexpr Curve plateau_share = {{{128, 0}, {256, 0.2}, {512, 0.45}, {1024, 0.35}, {2048, 0}}};
constexpr Curve badland_steepness = {{{2, 0}, {4, 0.5}, {8, 0.9}, {32, 0.9}, {64, 0.4}, {128, 0}}};
constexpr Curve badland_erosion_passes = {{{1, 0}, {2, 2}, {4, 4}, {16, 4}}};
/// Streams cut their beds into soft clay.
constexpr Curve badland_looseness = {{{2, 1}, {4, 0.5}}};

/// The minimum slope of the most rugged hillslopes, which raises mountains.
constexpr Curve steepness = {
    {{32, 0}, {64, 0.28}, {256, 0.45}, {1024, 0.34}, {4096, 0.1}, {16384, 0.02}, {65536, 0.004}}};
/// Steepness is scaled by relief^exponent. The exponent is small at fine spacings, so that a low `relief`
/// makes hills smaller more than it makes them gentler.
constexpr Curve relief_exponent = {{{256, 0.4}, {1024, 1}, {4096, 1.4}}};
/// Scales the steepness of layered land (`strata`). It adds uplift at fine spacings and removes it at coarse
/// ones, so large rivers stay low and run in canyons.
constexpr Curve canyon_steepness = {{{512, 1.5}, {1024, 1.3}, {2048, 0.45}, {4096, 0.1}, {16384, 0}}};

constexpr Curve lake_probability = {
    {{64, 0}, {128, 0.04}, {256, 0.2}, {1024, 0.8}, {2048, 0.6}, {4096, 0.3}, {8192, 0}}};
/// The range of `LevelParams::lake_depth`, from where lakes are rare to where they are crowded.
constexpr Range lake_depths = {1.2, 6};
/// The probability that a river's mouth is drowned.
constexpr Curve inlet_probability = {{{32, 0}, {64, 0.25}, {512, 0.7}, {8192, 0.5}}};

// The next two curves run over how many times finer than the DEM a level is.
/// A DEM's land has no uplift to give it crests and valleys, so it takes this many times more erosion passes,
/// each gentler.
constexpr Curve passes_below_dem = {{{1, 1}, {2, 2.4}, {16, 2.4}, {128, 1}}};
/// Deep ravines along channels that the DEM only hints at would add more to the error than they mend.
constexpr Curve ravines_below_dem = {{{0.5, 1}, {1, 0}, {4, 0.3}, {8, 0.8}, {32, 1}}};

/// At 1000 mm of rain a year: the catchment in m² of the smallest river, and the half-widths in metres of the
/// water and valley floor at a catchment of 1 km².
constexpr double min_river_area = 2e6;
constexpr double water_half_width = 1.6;
constexpr double floor_half_width = 45;

RiverSizes river_sizes(const LandscapeParams& params) {
    const double runoff = std::max(params.rainfall / 1000, 0.02);
    // A shrunken valley drains less, which by itself narrows it by the scale to the power of 7/8.
    return {.min_area = static_cast<float>(min_river_area / (runoff * runoff) * params.scale * params.scale),
            .water_half_width = static_cast<float>(water_half_width * std::sqrt(runoff)),
            .floor_half_width =
                static_cast<float>(floor_half_width * params.valleys * math::pow(params.scale, 1.0 / 8))};
}

double steepness_at(const LandscapeParams& params, double cell) {
    return steepness(cell) * math::pow(params.relief, relief_exponent(cell)) *
               math::mix(1.0, canyon_steepness(cell), params.strata) +
           params.badlands * badland_steepness(cell);
}

/// Near 0 until `lakes` nears 1, where lakes of every size crowd together.
double lake_crowding(const LandscapeParams& params) {
    return params.lakes * params.lakes * params.lakes * params.lakes;
}

double lake_probability_at(const LandscapeParams& params, double cell) {
    const double base = params.lakes * lake_probability(cell);
    return base > 0 ? math::mix(base, 1.0, lake_crowding(params)) : 0;
}

int erosion_passes_at(const LandscapeParams& params, double cell) {
    const double passes = std::max(erosion_passes(cell), params.badlands * badland_erosion_passes(cell));
    return static_cast<int>(std::lround(passes_below_dem(params.dem_refinement(cell)) * passes));
}

double incision_at(const LandscapeParams& params, double cell) {
    const double in_soil =
        params.dem_refinement(cell) > 1 ? incision_in_soil_below_dem(cell) : incision_in_soil(cell);
    return params.erosion * incision(cell) * params.by_soil(1, in_soil) *
           math::mix(1.0, glacial_incision(cell), params.glaciers) /
           math::pow(passes_below_dem(params.dem_refinement(cell)), 0.7);
}

/// Glaciated land is lifted a level earlier, so that the ice has valleys to widen.
double plateau_lift_at(const LandscapeParams& params, double cell) {
    return params.plateau * math::mix(plateau_share(cell), plateau_share(cell / 2), params.glaciers);
}

LevelParams level_at(const LandscapeParams& params, const GroundStyle& ground, int depth, double cell) {
    // The smallest drop that float rounding cannot lose at any height: at least two units in the last place.
    const double min_exact_drop = params.highest * 0x1p-22;
    const double dem_ratio = params.dem_refinement(cell);
    const double form = params.landform_cell(cell);
    const double troughs = params.glaciers * trough_weight(form);
    const Random random = Random(params.seed).fork("eroded");
    return {
        .random = random.fork("level", depth),
        .depth = depth,
        .cell = static_cast<float>(cell),
        .min_drop = static_cast<float>(std::max(min_land_slope(form) * cell, min_exact_drop)),
        .erosion_passes = erosion_passes_at(params, form),
        .incision = static_cast<float>(incision_at(params, form)),
        .creep = static_cast<float>(creep(form) * std::max(3 - 2 * params.erosion, 1.0)),
        .talus = static_cast<float>(talus(form)),
        .looseness =
            params.by_soil(looseness(form), looseness_in_soil(form) *
                                                math::mix(1.0, badland_looseness(form), params.badlands)),
        .aggradation_passes =
            params.ground.talus > 0 ? static_cast<int>(std::lround(aggradation_passes(cell))) : 0,
        .undercutting_passes = troughs > 0 || ground.beach_width > 0 ? undercutting_passes : 0,
        .dry_jitter = static_cast<float>(dry_jitter(form)),
        .lake_probability = static_cast<float>(lake_probability_at(params, form)),
        .lake_depth = static_cast<float>(math::mix(lake_depths.low, lake_depths.high, lake_crowding(params))),
        .inlet_probability = static_cast<float>(inlet_probability(form)),
        .ravine_walls = static_cast<float>(std::sqrt(params.ground.gullies * params.dissection()) *
                                           ravine_walls(cell) * ravines_below_dem(dem_ratio)),
        .ravine_clearing =
            static_cast<float>(std::min(params.ground.gullies, 1.0) * params.dissection() *
                               ravine_clearing(cell) * (dem_ratio > 0.5 && dem_ratio < 4 ? 0 : 1)),
        .trough_weight = static_cast<float>(troughs),
        .landform_scale = static_cast<float>(params.scale),
        .plateau_lift = static_cast<float>(plateau_lift_at(params, form)),
        .subsidence = static_cast<float>(params.scale * params.glaciers * subsidence(form)),
        .sea_level = static_cast<float>(params.sea_level),
        .rivers = river_sizes(params),
        .meanders = static_cast<float>(params.ground.meanders),
        .bar_random = random.fork("bars"),
        .pin_spacing = dem_ratio > 1 ? static_cast<int>(dem_ratio) : 0,
        .sculpting_margin = sculpting_margin(ground)};
}

}  // namespace

LevelStyle level_style(const LandscapeParams& params, int depth, double cell) {
    const GroundStyle ground = ground_style(params, depth, cell);
    return {cell, level_at(params, ground, depth, cell), roughening_at(params, cell),
            static_cast<float>(steepness_at(params, params.landform_cell(cell))), ground};
}

}  // namespace tafoni::relief
