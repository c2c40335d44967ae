#include "planet/scale.h"

#include "core/math.h"
#include "planet/directions.h"

#include <numbers>

namespace tafoni::planet {
namespace {

constexpr double finest_spacing = 0.005;
/// Smaller planets have lower mountains.
constexpr double least_full_radius = 2e6;
constexpr float no_sea = -1e6F;

bool has_water(const PlanetParams& params) {
    return params.elevation.value ? params.air : params.ocean > 0;
}

}  // namespace

Scale::Scale(const PlanetParams& params)
    : radius_(params.radius),
      stature_(params.relief * math::pow(std::min(params.radius / least_full_radius, 1.0), 0.7)),
      sea_level_(has_water(params) ? 0 : no_sea) {
    while (spacing(finest_level_) > finest_spacing) ++finest_level_;
}

double Scale::spacing(int level) const {
    return radius_ * pitch_of(level);
}

double Scale::cell(int level) const {
    return spacing(level) * std::sqrt(std::numbers::sqrt3 / 2);
}

int Scale::level_for(double spacing) const {
    int level = base_level;
    while (level < finest_level_ && cell(level) > spacing * std::numbers::sqrt2) ++level;
    return level;
}

}  // namespace tafoni::planet
