#include "terrain/eroded/strata.h"

#include "core/math.h"
#include "core/noise.h"

#include <algorithm>
#include <cassert>

namespace tafoni::terrain {
namespace {

/// The lookup table's step and range, in metres above the sea.
constexpr double strata_table_step = 2;
constexpr double strata_table_range = 30000;
/// Bed thicknesses in metres. Thick beds make plateaus and canyon walls, and thin beds make the ledges in
/// those walls.
constexpr double thick_bed_height = 210;
constexpr double thin_bed_height = 26;
/// The lowest `canyon_beds` make canyons. Above them lies a plateau, where only one bed in `beds_per_mesa`
/// stands as a mesa.
constexpr double canyon_beds = 3.6;
constexpr int beds_per_mesa = 5;
/// The factors that multiply slopes: on benches, and in cliffs.
constexpr Range strata_slope_factors = {0.06, 2.4};

/// The spacing in metres of the level that is terraced as it is made.
constexpr double weathered_spacing = 32;

}  // namespace

Strata::Strata(const TerrainParams& params, const LatticeLevels& lattice)
    : sea_level_(static_cast<float>(params.sea_level)),
      weathered_level_(params.crags > 0 ? lattice.level_for(weathered_spacing) : lattice.finest_level() + 1) {
    if (params.strata == 0 || params.elevation.value) return;
    const Random random = Random(params.seed).fork("strata");
    // The table is the integral of a slope factor over altitude.
    table_.push_back(sea_level_);
    for (int i = 0; i < strata_table_range / strata_table_step; ++i) {
        const double altitude = i * strata_table_step / params.scale;
        // The altitude counted in thick beds, with noise that varies their thickness.
        const double phase =
            altitude / thick_bed_height + 0.3 * gradient_noise(random, altitude / thick_bed_height, 0.5);
        const bool hard = phase < canyon_beds || static_cast<int>(phase) % beds_per_mesa == 0;
        // `wall` is 1 in the cliff half of a hard bed, and `ledge` is 1 in the steep part of a thin bed.
        const double wall = hard ? math::smoothstep(-0.5, 0.5, math::sin(2 * math::pi * phase)) : 0;
        // Crags make their own ledges.
        const double ledge = math::mix(
            math::smoothstep(-0.35, 0.1, gradient_noise(random, altitude / thin_bed_height * 2, 7.5)), 0.75,
            std::min(params.crags, 1.0));
        const double slope_factor =
            math::mix(strata_slope_factors.low, strata_slope_factors.high, wall * (0.2 + 0.8 * ledge));
        table_.push_back(table_.back() + strata_table_step * math::mix(1.0, slope_factor, params.strata));
    }
    assert(std::ranges::is_sorted(table_));
}

void Strata::terrace_land(int level, relief::LandGrid& land) const {
    if (level != weathered_level_ || table_.empty()) return;
    apply(land.ground.view());
    apply(land.surface.view());
    // Debris that lay below the old slopes would now lie on benches.
    std::fill(land.sediment.begin(), land.sediment.end(), 0);
}

void Strata::terrace_output(int level, GridView<float> heights) const {
    if (level < weathered_level_) apply(heights);
}

void Strata::apply(GridView<float> heights) const {
    if (table_.empty()) return;
    for (int row = 0; row < heights.height; ++row) {
        for (float& height : heights.row(row)) height = height > sea_level_ ? terraced(height) : height;
    }
}

float Strata::terraced(float height) const {
    const double index = (static_cast<double>(height) - sea_level_) / strata_table_step;
    const auto below = static_cast<std::size_t>(std::min(index, static_cast<double>(table_.size() - 2)));
    return static_cast<float>(
        math::mix(table_[below], table_[below + 1], index - static_cast<double>(below)));
}

}  // namespace tafoni::terrain
