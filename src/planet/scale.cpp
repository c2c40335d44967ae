#include "planet/scale.h"

#include "core/math.h"
#include "planet/directions.h"

#include <numbers>

namespace tafoni::planet {
namespace {

constexpr double finest_spacing = 0.005;  ///< Metres. Subdivision stops here.
/// Planets with a radius of fewer metres than this have lower mountains.
constexpr double full_relief_radius = 2e6;
constexpr float dry_sea_level = -1e6F;

bool has_water(const PlanetParams& params) {
    return params.elevation.value ? params.air : params.ocean > 0;
}

}  // namespace

PlanetScale::PlanetScale(const PlanetParams& params)
    : radius_(params.radius),
      height_scale_(params.relief * math::pow(std::min(params.radius / full_relief_radius, 1.0), 0.7)),
      sea_level_(has_water(params) ? 0 : dry_sea_level) {
    while (spacing(finest_level_) > finest_spacing) ++finest_level_;
}

double PlanetScale::spacing(int level) const {
    return radius_ * mean_edge_angle(level);
}

double PlanetScale::cell_size(int level) const {
    return spacing(level) * std::sqrt(std::numbers::sqrt3 / 2);
}

int PlanetScale::level_for(double spacing) const {
    int level = base_level;
    while (level < finest_level_ && cell_size(level) > spacing * std::numbers::sqrt2) ++level;
    return level;
}

}  // namespace tafoni::planet
