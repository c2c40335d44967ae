// All the tuned constants of eroded land that depend on scale. A `Curve` interpolates between {spacing in
// metres, value} knots, linearly in the spacing's logarithm.
#include "relief/style.h"

#include <tafoni/core/bounds.h>

#include "core/curve.h"

#include <algorithm>
#include <cmath>

namespace tafoni::relief {
namespace {

/// The gentlest slope of dry land.
constexpr Curve min_land_slope = {{{1, 1.5e-3}, {32, 6e-4}, {1024, 2e-4}, {131072, 3e-5}}};

// The terms of `Roughening`. The first two are its constant terms, as fractions of the spacing.
constexpr Curve plain_roughness = {{{1, 0.012}, {32, 0.006}, {1024, 0.004}, {8192, 0.003}, {131072, 0.0016}}};
constexpr Curve island_roughness = {{{128, 0}, {512, 0.04}, {4096, 0.05}, {16384, 0.022}, {65536, 0.004}}};
constexpr Curve offset_per_rise = {{{1, 0.035}, {4, 0.055}, {8, 0.07}, {16, 0.12}, {64, 0.11}, {512, 0.2}}};
constexpr Curve offset_per_curvature = {{{2, 0.08}, {32, 0.2}}};
constexpr Curve rockiness = {{{8, 1}, {32, 0}}};
constexpr Curve sharpening = {{{4, 0.08}, {32, 0.22}}};
/// The `roughness` control scales only levels of this spacing or finer, and leaves the shapes of seas and
/// ranges alone.
constexpr double coarsest_detail = 4096;

/// Gullies give way to plain roughness below about 10 m, or the ground would look combed.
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
/// Scales the random offsets below a DEM. They are halved at the first finer level, where they add most to
/// the error from the real ground. They are larger at the next few, which add most to its slopes.
constexpr Curve detail_below_dem = {{{1, 1}, {2, 0.5}, {4, 0.85}, {8, 1.25}, {32, 1}}};
/// A DEM's land has no uplift to give it crests and valleys, so it takes this many times more erosion passes,
/// each gentler.
constexpr Curve passes_below_dem = {{{1, 1}, {2, 2.4}, {16, 2.4}, {128, 1}}};
/// The value of `Roughening::firmness_recovery` at levels that are at least 8 times finer than the DEM. At
/// spacings up to `gully_spacing` metres it applies from 4 times finer, since DEMs smooth gullies away.
constexpr float firmness_recovery = 0.7F;
constexpr double gully_spacing = 40;

/// At 1000 mm of rain a year: the catchment in m² of the smallest river, and the half-widths in metres of the
/// water and valley floor at a catchment of 1 km².
constexpr double min_river_area = 2e6;
constexpr double water_half_width = 1.6;
constexpr double floor_half_width = 45;

/// Offsets of the levels too fine to be drained, as fractions of the spacing and of the rise across a cell.
constexpr Curve fine_detail_slope = {{{0.01, 0.04}, {1, 0.012}}};
constexpr double fine_detail_per_rise = 0.06;

RiverSizes river_sizes(const LandscapeParams& params) {
    const double runoff = std::max(params.rainfall / 1000, 0.02);
    return {.min_area = static_cast<float>(min_river_area / (runoff * runoff)),
            .water_half_width = static_cast<float>(water_half_width * std::sqrt(runoff)),
            .floor_half_width = static_cast<float>(floor_half_width * params.valleys)};
}

double steepness_at(const LandscapeParams& params, double cell) {
    return steepness(cell) * math::pow(params.relief, relief_exponent(cell)) *
           math::mix(1.0, canyon_steepness(cell), params.strata);
}

/// Near 0 until `lakes` nears 1, where lakes of every size crowd together.
double lake_crowding(const LandscapeParams& params) {
    return params.lakes * params.lakes * params.lakes * params.lakes;
}

double lake_probability_at(const LandscapeParams& params, double cell) {
    const double base = params.lakes * lake_probability(cell);
    return base > 0 ? math::mix(base, 1.0, lake_crowding(params)) : 0;
}

/// How many times finer than the DEM a level is. 0 if there is no DEM.
double dem_refinement(const LandscapeParams& params, double cell) {
    return params.grid_cell / cell;
}

Roughening roughening_at(const LandscapeParams& params, double cell) {
    const double dem_ratio = dem_refinement(params, cell);
    const double detail =
        (cell <= coarsest_detail || dem_ratio > 1 ? params.roughness : 1) * detail_below_dem(dem_ratio);

    return {.everywhere = static_cast<float>(detail * params.relief * plain_roughness(cell) * cell),
            .coastal = static_cast<float>(params.islands * params.relief * island_roughness(cell) * cell),
            .per_rise = static_cast<float>(detail * offset_per_rise(cell)),
            .per_curvature = static_cast<float>(detail * offset_per_curvature(cell)),
            .sharpening = static_cast<float>(std::min(params.erosion, 1.0) * sharpening(cell)),
            .rockiness = static_cast<float>(rockiness(cell)),
            .firmness_recovery = dem_ratio >= (cell > gully_spacing ? 8 : 4) ? firmness_recovery : 0};
}

LevelParams level_at(const LandscapeParams& params, int depth, double cell, double min_drop) {
    const double dem_ratio = dem_refinement(params, cell);
    const double pass_factor = passes_below_dem(dem_ratio);
    return {
        .random = Random(params.seed).fork("eroded").fork("level", depth),
        .depth = depth,
        .cell = static_cast<float>(cell),
        .min_drop = static_cast<float>(std::max(min_land_slope(cell) * cell, min_drop)),
        .erosion_passes = static_cast<int>(std::lround(pass_factor * erosion_passes(cell))),
        .incision = static_cast<float>(params.erosion * incision(cell) / math::pow(pass_factor, 0.7)),
        .creep = static_cast<float>(creep(cell) * std::max(3 - 2 * params.erosion, 1.0)),
        .talus = static_cast<float>(talus(cell)),
        .looseness = static_cast<float>(looseness(cell)),
        .dry_jitter = static_cast<float>(dry_jitter(cell)),
        .lake_probability = static_cast<float>(lake_probability_at(params, cell)),
        .lake_depth = static_cast<float>(math::mix(lake_depths.low, lake_depths.high, lake_crowding(params))),
        .inlet_probability = static_cast<float>(inlet_probability(cell)),
        .rivers = river_sizes(params),
        .pin_spacing = dem_ratio > 1 ? static_cast<int>(dem_ratio) : 0};
}

}  // namespace

LevelStyle level_style(const LandscapeParams& params, int depth, double cell) {
    // The smallest drop that float rounding cannot lose at any height: at least two units in the last place.
    const double min_exact_drop = params.highest * 0x1p-22;
    return {cell, level_at(params, depth, cell, min_exact_drop), roughening_at(params, cell),
            static_cast<float>(steepness_at(params, cell))};
}

Refinement fine_detail_style(const LandscapeParams& params, Interpolation rule, int depth, double cell) {
    return {rule,
            {.baseline = static_cast<float>(params.roughness * fine_detail_slope(cell) * cell),
             .per_rise = static_cast<float>(params.roughness * fine_detail_per_rise),
             .max_rise = static_cast<float>(2 * cell)},
            Random(params.seed).fork("grain", depth)};
}

}  // namespace tafoni::relief
