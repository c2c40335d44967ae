// The tuned constants of the ground below about 40 m. A `Curve` interpolates between {spacing in metres,
// value} knots, linearly in the spacing's logarithm.
#include "relief/ground_style.h"

#include <tafoni/core/bounds.h>

#include "core/curve.h"

#include <algorithm>
#include <cmath>

namespace tafoni::relief {
namespace {

constexpr Curve crease_sharpness = {{{0.5, 0.6}, {4, 1}, {32, 1}, {64, 0}}};
/// The smallest changes of slope that count as a crease.
constexpr Curve min_crease_on_soil = {{{1, 0.3}, {4, 0.25}, {16, 0.15}}};
constexpr double min_crease_on_rock = 0.12;

/// The soil's depth on level ground in metres, and the slope above which none lies.
constexpr double usual_soil_depth = 1.5;
constexpr double usual_critical_slope = 0.83;
constexpr Curve soil_relaxation = {{{1, 0.15}, {8, 0.3}, {16, 0.6}, {32, 1}, {64, 1}, {128, 0}}};

constexpr Curve gully_density = {{{1, 0}, {2, 0.015}, {4, 0.024}, {8, 0.035}, {16, 0.03}, {32, 0}}};
constexpr Curve gully_wall_slope = {{{1, 0.6}, {4, 1.3}, {16, 1.2}}};
constexpr Curve hummock_density = {{{0.5, 0}, {1, 0.06}, {4, 0.16}, {16, 0.12}, {32, 0}}};
constexpr Curve hummock_wall_slope = {{{1, 0.35}, {4, 0.6}, {16, 0.5}}};
/// Creep leaves this fraction of them.
constexpr Curve creeping_hummocks = {{{1, 0.2}, {4, 0.1}}};

constexpr Curve crag_prominence = {
    {{0.06, 0}, {0.125, 0.4}, {0.5, 0.27}, {1, 0.35}, {2, 0.55}, {4, 0.75}, {8, 0.8}, {16, 0.6}, {32, 0}}};
constexpr double max_crag_prominence = 1.5;
constexpr Curve crags_under_soil = {{{2, 0}, {16, 0.2}}};
constexpr double strata_under_soil = 0.8;
/// The thickness of a level's beds, and the distance between its joints, in cells.
constexpr double cells_per_bed = 6;
constexpr double cells_per_joint = 6;
constexpr Range dip_slopes = {0.15, 0.5};

constexpr Curve scree_density = {{{2, 0}, {4, 0.25}, {16, 0.5}, {32, 0.3}, {64, 0}}};
constexpr Curve fan_density = {{{2, 0}, {4, 0.3}, {32, 0.3}, {64, 0}}};

/// Beaches are made by the one level whose spacing is above this, and at most twice this.
constexpr double beach_spacing = 5.6;
constexpr double usual_beach_width = 28;

/// Scales the landforms by how many times finer than a DEM the level is. The DEM already holds those that are
/// larger than its cells, and those that are nearly as large add most to the error.
constexpr Curve sculpting_below_dem = {{{0.5, 1}, {1, 0}, {2, 0.3}, {4, 0.9}, {8, 1}}};

/// A direction in the ground's plane, at `turns` of a circle from east.
glm::dvec3 horizontal_direction(double turns) {
    return {math::cos(2 * math::pi * turns), 0, math::sin(2 * math::pi * turns)};
}

Creases crease_style(const LandscapeParams& params, double cell) {
    const double sculpted =
        std::min(std::max(params.ground.gullies, params.ground.crags), 1.0) * params.dissection();
    return {.sharpness = static_cast<float>(sculpted * crease_sharpness(cell)),
            .min_bend_on_soil = static_cast<float>(min_crease_on_soil(cell) * 2 * cell),
            .min_bend_on_rock = static_cast<float>(min_crease_on_rock * 2 * cell)};
}

SoilStyle soil_style(const GroundControls& controls, double cell) {
    if (controls.soil == 0) return {};
    // Strata make their cliffs at about 32 m, so the soil of layered land settles a level later.
    const double relaxation = math::mix(soil_relaxation(cell), soil_relaxation(2 * cell), controls.bedding);
    return {.depth = static_cast<float>(controls.soil * usual_soil_depth),
            .critical_slope = static_cast<float>(usual_critical_slope * math::pow(controls.soil, 0.4)),
            .relaxation = static_cast<float>(relaxation)};
}

StrokeStyle gully_style(const LandscapeParams& params, double cell, double strength) {
    const double gullies = params.ground.gullies;
    // A DEM's land has no uplift to cut it up, so it gets strokes a level earlier.
    const double spacing = params.grid_cell > 0 && cell > 16 ? std::max(cell / 2, 16.0) : cell;
    return {.density = static_cast<float>(gullies * params.dissection() * gully_density(spacing)),
            .full_slope = 0.6F,
            .wall_slope = static_cast<float>(strength * std::sqrt(gullies) * gully_wall_slope(cell)),
            .bearing = 0.15F,
            .ridges_on_rock = static_cast<float>(0.4 * std::min(params.ground.crags, 1.0))};
}

StrokeStyle hummock_style(const LandscapeParams& params, double cell, double strength) {
    return {.density = params.by_soil(0, hummock_density(cell)),
            .full_slope = 0.2F,
            .wall_slope = static_cast<float>(strength * hummock_wall_slope(cell) *
                                             math::mix(creeping_hummocks(cell), 1.0, params.dissection())),
            .bearing = 3,
            .ridges_on_soil = 0.6F,
            .ridges_on_rock = 0.6F};
}

/// One world has one dip and one pair of joint sets, at every level.
CragStyle crag_style(const LandscapeParams& params, double cell, double strength) {
    const Random geology = Random(params.seed).fork("geology");
    const double bedding = params.ground.bedding;
    const double dip = (1 - bedding) * math::mix(dip_slopes.low, dip_slopes.high, geology.uniform(0));
    const double joint_turns = geology.uniform(2);
    const glm::dvec3 up = {0, 1, 0};
    const auto joint = [&](double turns, double lean) {
        return glm::vec3((horizontal_direction(turns) + lean * up) / cells_per_joint);
    };
    const double prominence = strength * params.ground.crags * crag_prominence(cell);
    return {.relief = static_cast<float>(std::min(prominence, max_crag_prominence)),
            .under_soil = static_cast<float>(math::mix(crags_under_soil(cell), strata_under_soil, bedding)),
            .bedding = (up + dip * horizontal_direction(geology.uniform(1))) / cells_per_bed,
            .joints = {joint(joint_turns, 0.25), joint(joint_turns + 0.22, -0.2)}};
}

}  // namespace

GroundStyle ground_style(const LandscapeParams& params, int depth, double cell) {
    const GroundControls& controls = params.ground;
    const double strength = sculpting_below_dem(params.dem_refinement(cell));
    const bool makes_beaches = cell > beach_spacing && cell <= 2 * beach_spacing;
    return {.random = Random(params.seed).fork("ground", depth),
            .cell = static_cast<float>(cell),
            .creases = crease_style(params, cell),
            .soil = soil_style(controls, cell),
            .gullies = gully_style(params, cell, strength * std::min(params.roughness, 1.0)),
            .hummocks = hummock_style(params, cell, strength * params.roughness),
            .crags = crag_style(params, cell, strength * std::min(params.roughness, 1.0)),
            .cones = {.scree_density = static_cast<float>(strength * controls.talus * scree_density(cell)),
                      .fan_density = static_cast<float>(strength * controls.talus * fan_density(cell))},
            .beach_width =
                makes_beaches ? static_cast<float>(strength * controls.beaches * usual_beach_width) : 0};
}

}  // namespace tafoni::relief
