#include "terrain/eroded/uplift.h"

#include "core/curve.h"

#include <cmath>

namespace tafoni::terrain {
namespace {

/// Noise amplitudes by level spacing. Mountain ranges follow the zero line of the belt noise, wherever the
/// massif noise is high enough.
constexpr Curve massif_amplitudes = {{{1024, 0}, {4096, 0.08}, {16384, 0.3}, {65536, 0.6}, {262144, 0.5}}};
constexpr Curve belt_amplitudes = {{{2048, 0}, {8192, 0.08}, {32768, 0.35}, {131072, 1}}};
/// The value of `massif - |belt|` at which mountains begin, for a `mountains` parameter of 0 and of 1.
constexpr Range mountain_thresholds = {0.7, -1.6};
/// `massif - |belt|` rises by this much from plain to full mountain.
constexpr float foothill_span = 1.9F;
/// Even plains roll a little.
constexpr float min_ruggedness = 0.02F;

/// The mean slope of the most rugged land, by the spacing that it is measured at.
constexpr Curve rugged_slope = {{{8, 0.4}, {128, 0.5}, {1024, 0.28}, {8192, 0.05}, {65536, 0.01}}};
/// However small the DEM, its ruggedness extends at least this many metres.
constexpr double min_dem_influence_radius = 20000;
/// No lake is carved within this many cells of the DEM, since the rivers there are routed again when the DEM
/// is inserted.
constexpr int lakeless_cells = 48;

double mean_slope(const Heightfield& field) {
    const Grid<float>& heights = field.heights;
    double sum = 0;
    for (int z = 1; z < heights.height(); ++z) {
        for (int x = 1; x < heights.width(); ++x) {
            const double rise_x = heights(x, z) - heights(x - 1, z);
            const double rise_z = heights(x, z) - heights(x, z - 1);
            sum += std::sqrt(rise_x * rise_x + rise_z * rise_z);
        }
    }
    return sum / ((heights.width() - 1.0) * (heights.height() - 1.0) * field.place.spacing);
}

}  // namespace

Uplift::Uplift(const TerrainParams& params, const LatticeLevels& lattice, const DemBlender* dem_blender)
    : massifs_(Random(params.seed).fork("massifs"), lattice, massif_amplitudes, landform_scale(params)),
      belts_(Random(params.seed).fork("belts"), lattice, belt_amplitudes, landform_scale(params)),
      threshold_(
          static_cast<float>(math::mix(mountain_thresholds.low, mountain_thresholds.high, params.mountains))),
      dem_blender_(dem_blender) {
    if (!dem_blender) return;
    const Heightfield& dem = *params.elevation.value;
    dem_ruggedness_ = static_cast<float>(std::min(mean_slope(dem) / rugged_slope(dem.place.spacing), 1.0));
    dem_influence_radius_ =
        std::max(2 * std::max(dem.heights.width(), dem.heights.height()) * dem.place.spacing,
                 min_dem_influence_radius);
}

relief::LocalConditions Uplift::conditions(const relief::LevelStyle& style, const Region& region) const {
    const int level = style.level.depth;
    relief::LocalConditions conditions;
    if (style.steepness > 0) conditions.steepness = steepness(style, level, region);
    if (dem_blender_) conditions.lake_free = dem_blender_->extent(level).grown(lakeless_cells);
    return conditions;
}

/// The pattern is broad, so it is evaluated two levels coarser than `style` and interpolated. The function
/// recurses until `level` is that coarser level.
relief::NodeField<float> Uplift::steepness(const relief::LevelStyle& style, int level,
                                           const Region& region) const {
    relief::NodeField<float> field(region);
    if (level > std::max(style.level.depth - 2, 0)) {
        relief::interpolate(relief::Interpolation::bilinear,
                            steepness(style, level - 1, relief::parent_region(region)).view(), region,
                            field.view());
        return field;
    }
    relief::NodeField<float> belts(region);
    // `field` holds the massif noise at first, and is overwritten with the slopes.
    massifs_.read(level, region, field.view());
    belts_.read(level, region, belts.view());
    const double cell = std::ldexp(style.level.cell, style.level.depth - level);
    for (int row = 0, node = 0; row < region.height; ++row) {
        for (int column = 0; column < region.width; ++column, ++node) {
            const float mountain_weight = std::clamp(
                (field[node] - std::abs(belts[node]) - threshold_) / foothill_span + 0.7F, 0.0F, 1.0F);
            float ruggedness =
                math::mix(min_ruggedness, 1.0F, mountain_weight * mountain_weight * mountain_weight);
            if (dem_blender_)
                ruggedness =
                    blend_near_dem(ruggedness, glm::dvec2(region.x + column, region.z + row) * cell, cell);
            field[node] = style.steepness * ruggedness;
        }
    }
    return field;
}

float Uplift::blend_near_dem(float ruggedness, const glm::dvec2& position, double cell) const {
    const double distance = dem_blender_->distance(position);
    const double matched = math::mix<double>(
        dem_ruggedness_, ruggedness, math::smoothstep(0.0, std::max(dem_influence_radius_, cell), distance));
    // Zero within one cell of the DEM, so that interpolation carries no uplift into it.
    return distance < cell ? 0 : static_cast<float>(matched);
}

}  // namespace tafoni::terrain
