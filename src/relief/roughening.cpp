// A `Curve` interpolates between {spacing in metres, value} knots, linearly in the spacing's logarithm.
#include "relief/roughening.h"

#include "core/curve.h"

#include <algorithm>

namespace tafoni::relief {
namespace {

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

// Soil damps the offsets of the fine levels, and leaves their detail to gullies and crags.
constexpr Curve offsets_on_soil = {{{2, 0.7}, {4, 0.65}, {8, 0.5}, {16, 0.35}, {32, 0.6}, {64, 1}}};
constexpr Curve offsets_under_creep = {{{1, 0.3}, {4, 0.45}, {16, 0.4}, {64, 1}}};
constexpr Curve soil_grain = {{{1, 0.008}, {2, 0.024}, {4, 0.03}, {8, 0}}};
constexpr Curve offsets_on_rock = {{{1, 0.8}, {8, 0.7}, {16, 0.5}, {32, 0.8}, {64, 1}}};
constexpr Curve offsets_under_water = {{{16, 0.1}, {64, 0.25}, {512, 1}}};
constexpr Curve patchiness = {{{8, 0}, {16, 0.25}, {64, 0.5}, {128, 0.4}, {256, 0}}};
constexpr Curve softening = {{{4, 1}, {8, 0.85}, {16, 0.7}, {32, 0.9}, {64, 1}}};
constexpr Curve hillside_firmness = {{{16, 0}, {32, 0.7}, {64, 0.7}, {128, 0}}};

/// Scales the offsets by how many times finer than a DEM the level is. They are halved at the first finer
/// level, where they add most to the error from the real ground. They are larger at the next few, which add
/// most to its slopes.
constexpr Curve detail_below_dem = {{{1, 1}, {2, 0.5}, {4, 0.85}, {8, 1.25}, {32, 1}}};
/// The value of `Roughening::firmness_recovery` at levels that are at least 8 times finer than the DEM. At
/// spacings up to `gully_spacing` metres it applies from 4 times finer, since DEMs smooth gullies away.
constexpr float firmness_recovery = 0.7F;
constexpr double gully_spacing = 40;
constexpr Curve recovery_in_soil = {{{12, 0.28}, {28, 0.7}}};
/// Steep ground is rougher at about 30 m than a coarser survey of it suggests. The first curve scales the
/// offsets on soil by spacing. The second, by how many times finer than the DEM a level is, says how far that
/// applies.
constexpr Curve soil_offsets_below_dem = {{{12, 1}, {32, 2.7}, {64, 1}}};
constexpr Curve soil_offset_weight = {{{2, 0}, {4, 0.5}, {8, 1}}};
constexpr Curve max_firmness_in_soil = {{{12, 0.95}, {28, 3}}};
/// The DEM's own firmness holds at levels that are less than this many times finer.
constexpr double dem_firmness_reach = 8;

/// Offsets of the levels too fine to be drained, as fractions of the spacing and of the rise across a cell.
constexpr Curve fine_detail_slope = {{{0.01, 0.04}, {1, 0.012}}};
constexpr double fine_detail_per_rise = 0.06;
constexpr Curve fine_offsets_on_soil = {{{0.06, 0.45}, {0.25, 0.25}}};

}  // namespace

Roughening roughening_at(const LandscapeParams& params, double cell) {
    const double dem_ratio = params.dem_refinement(cell);
    const double form = params.landform_cell(cell);
    const double detail =
        (form <= coarsest_detail || dem_ratio > 1 ? params.roughness : 1) * detail_below_dem(dem_ratio);
    const double dem_gain = math::mix(1.0, soil_offsets_below_dem(cell), soil_offset_weight(dem_ratio));
    const bool recovers = dem_ratio >= (cell > gully_spacing ? 8 : 4);
    Roughening roughening = {
        .everywhere = static_cast<float>(detail * params.relief * plain_roughness(form) * cell),
        .coastal = static_cast<float>(params.islands * params.relief * island_roughness(form) * cell),
        .per_rise = static_cast<float>(detail * offset_per_rise(form)),
        .per_curvature = static_cast<float>(detail * offset_per_curvature(form)),
        .sharpening = static_cast<float>(std::min(params.erosion, 1.0) * sharpening(form)),
        .rockiness = static_cast<float>(rockiness(cell)),
        .firmness_recovery = recovers ? params.by_soil(firmness_recovery, recovery_in_soil(cell)) : 0,
        .soil_grain = params.by_soil(0, params.roughness * soil_grain(cell)),
        .on_soil = params.by_soil(1, offsets_on_soil(cell) * dem_gain *
                                         math::mix(offsets_under_creep(cell), 1.0, params.dissection())),
        .on_rock = params.by_soil(1, offsets_on_rock(cell) * dem_gain),
        .under_water = params.by_soil(1, offsets_under_water(form))};
    if (dem_ratio == 0 || dem_ratio >= dem_firmness_reach) {
        roughening.patchiness = params.by_soil(0, patchiness(form));
        roughening.softening = params.by_soil(1, math::mix(softening(cell), 1.0, params.badlands));
        roughening.hillside_firmness = params.by_soil(0, hillside_firmness(form));
    }
    if (dem_ratio >= 4 && params.ground.soil > 0)
        roughening.max_firmness = params.by_soil(3, max_firmness_in_soil(cell));
    return roughening;
}

Refinement fine_detail_style(const LandscapeParams& params, Interpolation rule, int depth, double cell) {
    const double damping = params.by_soil(1, fine_offsets_on_soil(cell));
    return {rule,
            {.baseline = static_cast<float>(params.roughness * fine_detail_slope(cell) * cell * damping),
             .per_rise = static_cast<float>(params.roughness * fine_detail_per_rise * damping),
             .max_rise = static_cast<float>(2 * cell)},
            Random(params.seed).fork("grain", depth)};
}

}  // namespace tafoni::relief
