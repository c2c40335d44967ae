#include "terrain/eroded/level_styles.h"

#include "core/math.h"

#include <algorithm>
#include <cmath>

namespace tafoni::terrain {
namespace {

/// The height range of level 0 in metres, at a `relief` of 1.
constexpr Range eroded_root_heights = {-420, 520};
/// About the highest that generated land rises above the sea, in metres, at a `relief` of 1.
constexpr double max_summit_height = 6000;

relief::LandscapeParams erosion_settings_of(const TerrainParams& params) {
    relief::LandscapeParams settings = {
        .seed = params.seed,
        .relief = params.relief,
        .roughness = params.roughness,
        .erosion = params.erosion,
        .valleys = params.valleys,
        .lakes = params.lakes,
        .rainfall = params.rainfall,
        .sea_level = params.sea_level,
        .highest = std::abs(params.sea_level) + max_summit_height * params.relief * landform_scale(params),
        .ground = relief::ground_controls(params),
        .scale = landform_scale(params)};
    settings.ground.bedding = params.strata;
    if (const auto& dem = params.elevation.value) {
        settings.grid_cell = dem->place.spacing;
        for (const float height : dem->heights)
            settings.highest = std::max(settings.highest, 2.0 * std::abs(height));
    } else {
        settings.islands = params.islands;
        settings.strata = params.strata;
        settings.plateau = params.plateau * params.scale;
        settings.highest += settings.plateau;
        settings.badlands = params.badlands;
        settings.glaciers = params.glaciers;
    }
    return settings;
}

}  // namespace

TerrainParams before_plateau_lift(TerrainParams params) {
    // From this height in metres, a plateau has no mountains, and this fraction of the relief.
    constexpr double flat_plateau = 600;
    constexpr double plateau_relief = 0.25;
    const double flatness = params.elevation.value ? 0 : std::min(params.plateau / flat_plateau, 1.0);
    params.relief *= math::mix(1.0, plateau_relief, flatness);
    // Ice leaves peaks standing on it.
    params.mountains *= math::mix(1.0, 0.6 * params.glaciers, flatness);
    return params;
}

LevelStyles::LevelStyles(const TerrainParams& params, const LatticeLevels& lattice)
    : sea_level(static_cast<float>(params.sea_level)),
      root_heights{landform_scale(params) * params.relief * eroded_root_heights.low,
                   landform_scale(params) * params.relief * eroded_root_heights.high} {
    const relief::LandscapeParams settings = erosion_settings_of(params);
    for (int level = 0; level <= lattice.finest_level(); ++level) {
        const double spacing = lattice.spacing(level);
        fine_detail.push_back(
            relief::fine_detail_style(settings, relief::Interpolation::four_point, level, spacing));
        fine_ground.push_back(relief::ground_style(settings, level, spacing));
        // However fine a DEM is, the next finer level is still drained.
        const bool drains_dem = settings.grid_cell > 0 && settings.grid_cell / spacing <= 2;
        if (spacing >= relief::finest_drained_spacing || drains_dem)
            drained.push_back(relief::level_style(settings, level, spacing));
    }
}

}  // namespace tafoni::terrain
