#include "terrain/eroded/style.h"

#include <algorithm>
#include <cmath>

namespace tafoni::terrain {
namespace {

constexpr Range usual_root_heights = {-420, 520};
/// About the most that invented land rises above the sea, at a `relief` of 1.
constexpr double highest_summit = 6000;

relief::Temper temper_of(const TerrainParams& params) {
    relief::Temper temper = {.seed = params.seed,
                             .relief = params.relief,
                             .roughness = params.roughness,
                             .erosion = params.erosion,
                             .valleys = params.valleys,
                             .lakes = params.lakes,
                             .rainfall = params.rainfall,
                             .highest = std::abs(params.sea_level) + highest_summit * params.relief};
    if (const auto& grid = params.elevation.value) {
        temper.grid_cell = grid->place.spacing;
        for (const float height : grid->heights)
            temper.highest = std::max(temper.highest, 2.0 * std::abs(height));
    } else {
        temper.islands = params.islands;
        temper.strata = params.strata;
    }
    return temper;
}

}  // namespace

Style::Style(const TerrainParams& params, const Lattice& lattice)
    : sea_level(static_cast<float>(params.sea_level)),
      root_heights{params.relief * usual_root_heights.low, params.relief * usual_root_heights.high} {
    const relief::Temper temper = temper_of(params);
    for (int depth = 0; depth <= lattice.finest_level(); ++depth) {
        const double cell = lattice.spacing(depth);
        grain.push_back(relief::grain_style(temper, relief::Interpolation::four_point, depth, cell));
        // However fine a grid is, it is drained one level below its own.
        const bool drains_grid = temper.grid_cell > 0 && temper.grid_cell / cell <= 2;
        if (cell >= relief::finest_drained_spacing || drains_grid)
            drained.push_back(relief::level_style(temper, depth, cell));
    }
}

}  // namespace tafoni::terrain
