#include "terrain/eroded/strata.h"

#include "core/math.h"
#include "core/noise.h"

#include <algorithm>

namespace tafoni::terrain {
namespace {

constexpr double step = 2;
constexpr double highest = 30000;
/// Thick beds make plateaus and canyon walls, and thin ones the ledges in those walls.
constexpr double thick_beds = 210;
constexpr double thin_beds = 26;
/// The lowest beds make canyons. Above them lies a plateau, on which only one bed in so many stands as a
/// mesa.
constexpr double canyon_beds = 3.6;
constexpr int beds_per_mesa = 5;
/// What slopes are multiplied by on benches and in cliffs.
constexpr Range steepenings = {0.06, 2.4};

}  // namespace

Strata::Strata(const TerrainParams& params) : sea_level_(static_cast<float>(params.sea_level)) {
    if (params.strata == 0 || params.elevation.value) return;
    const Random random = Random(params.seed).fork("strata");
    heights_.push_back(sea_level_);
    for (int i = 0; i < highest / step; ++i) {
        const double altitude = i * step;
        const double phase = altitude / thick_beds + 0.3 * gradient_noise(random, altitude / thick_beds, 0.5);
        const bool hard = phase < canyon_beds || static_cast<int>(phase) % beds_per_mesa == 0;
        const double wall = hard ? math::smoothstep(-0.5, 0.5, math::sin(2 * math::pi * phase)) : 0;
        const double ledge =
            math::smoothstep(-0.35, 0.1, gradient_noise(random, altitude / thin_beds * 2, 7.5));
        const double steepening = math::mix(steepenings.low, steepenings.high, wall * (0.2 + 0.8 * ledge));
        heights_.push_back(heights_.back() + step * math::mix(1.0, steepening, params.strata));
    }
}

void Strata::apply(GridView<float> heights) const {
    if (heights_.empty()) return;
    for (int row = 0; row < heights.height; ++row) {
        for (float& height : heights.row(row)) height = height > sea_level_ ? layered(height) : height;
    }
}

float Strata::layered(float height) const {
    const double place = (static_cast<double>(height) - sea_level_) / step;
    const auto below = std::min(static_cast<std::size_t>(place), heights_.size() - 2);
    return static_cast<float>(
        math::mix(heights_[below], heights_[below + 1], place - static_cast<double>(below)));
}

}  // namespace tafoni::terrain
