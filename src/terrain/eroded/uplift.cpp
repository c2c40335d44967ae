#include "terrain/eroded/uplift.h"

#include "core/curve.h"

#include <cmath>

namespace tafoni::terrain {
namespace {

/// Ranges follow the zero line of one noise, wherever another is high enough.
constexpr Curve massif_noise = {{{1024, 0}, {4096, 0.08}, {16384, 0.3}, {65536, 0.6}, {262144, 0.5}}};
constexpr Curve belt_noise = {{{2048, 0}, {8192, 0.08}, {32768, 0.35}, {131072, 1}}};
/// The sum of the two at which mountains begin, with a `mountains` of 0 and of 1.
constexpr Range thresholds = {0.7, -1.6};
/// From plain to full mountain, the sum rises by this much.
constexpr float foothills = 1.9F;
/// Even plains roll a little.
constexpr float least_vigour = 0.02F;

/// The mean slope of the most rugged land, by the spacing that it is measured at.
constexpr Curve rugged_slope = {{{8, 0.4}, {128, 0.5}, {1024, 0.28}, {8192, 0.05}, {65536, 0.01}}};
/// However small the grid, land like it stretches this far.
constexpr double least_reach = 20000;
/// No lake is scoured within so many cells of the grid, since that land is drained again.
constexpr int lakeless_cells = 48;

double mean_slope(const Heightfield& field) {
    const Grid<float>& heights = field.heights;
    double sum = 0;
    for (int z = 1; z < heights.height(); ++z) {
        for (int x = 1; x < heights.width(); ++x) {
            const double across = heights(x, z) - heights(x - 1, z);
            const double along = heights(x, z) - heights(x, z - 1);
            sum += std::sqrt(across * across + along * along);
        }
    }
    return sum / ((heights.width() - 1.0) * (heights.height() - 1.0) * field.place.spacing);
}

}  // namespace

Uplift::Uplift(const TerrainParams& params, const Lattice& lattice, const Surroundings* surroundings)
    : massifs_(Random(params.seed).fork("massifs"), lattice, massif_noise),
      belts_(Random(params.seed).fork("belts"), lattice, belt_noise),
      threshold_(static_cast<float>(math::mix(thresholds.low, thresholds.high, params.mountains))),
      surroundings_(surroundings) {
    if (!surroundings) return;
    const Heightfield& grid = *params.elevation.value;
    grid_vigour_ = static_cast<float>(std::min(mean_slope(grid) / rugged_slope(grid.place.spacing), 1.0));
    grid_reach_ =
        std::max(2 * std::max(grid.heights.width(), grid.heights.height()) * grid.place.spacing, least_reach);
}

relief::Conditions Uplift::conditions(const relief::LevelStyle& style, const Region& region) const {
    const int level = style.level.depth;
    relief::Conditions conditions;
    if (style.steepness > 0) conditions.steepness = steepness(style, level, region);
    if (surroundings_) conditions.spared = surroundings_->extent(level).grown(lakeless_cells);
    return conditions;
}

/// The pattern is broad, so it is worked out at a coarser `level` than the style's, and interpolated.
relief::Field<float> Uplift::steepness(const relief::LevelStyle& style, int level,
                                       const Region& region) const {
    relief::Field<float> field(region);
    if (level > std::max(style.level.depth - 2, 0)) {
        relief::interpolate(relief::Interpolation::bilinear,
                            steepness(style, level - 1, relief::parent_region(region)).view(), region,
                            field.view());
        return field;
    }
    relief::Field<float> belts(region);
    massifs_.read(level, region, field.view());
    belts_.read(level, region, belts.view());
    const double cell = std::ldexp(style.level.cell, style.level.depth - level);
    for (int row = 0, node = 0; row < region.height; ++row) {
        for (int column = 0; column < region.width; ++column, ++node) {
            const float height =
                std::clamp((field[node] - std::abs(belts[node]) - threshold_) / foothills + 0.7F, 0.0F, 1.0F);
            float vigour = math::mix(least_vigour, 1.0F, height * height * height);
            if (surroundings_)
                vigour = beside_grid(vigour, glm::dvec2(region.x + column, region.z + row) * cell, cell);
            field[node] = style.steepness * vigour;
        }
    }
    return field;
}

float Uplift::beside_grid(float vigour, const glm::dvec2& place, double cell) const {
    const double distance = surroundings_->distance(place);
    const double matched =
        math::mix<double>(grid_vigour_, vigour, math::smoothstep(0.0, std::max(grid_reach_, cell), distance));
    // Interpolation must carry none of it into the grid.
    return distance < cell ? 0 : static_cast<float>(matched);
}

}  // namespace tafoni::terrain
