#include "terrain/lattice_levels.h"

#include <cassert>
#include <cmath>
#include <numbers>

namespace tafoni::terrain {
namespace {

/// Level 0's spacing is as near to this many metres as the DEM's cell size allows. It sets the size of seas
/// and landmasses.
constexpr double target_root_spacing = 262144;

}  // namespace

LatticeLevels::LatticeLevels(const TerrainParams& params)
    : LatticeLevels(params, target_root_spacing * landform_scale(params)) {}

LatticeLevels::LatticeLevels(const TerrainParams& params, double root_spacing)
    : root_spacing_(params.elevation.value ? params.elevation.value->place.spacing : 1) {
    while (root_spacing_ * std::numbers::sqrt2 < root_spacing) root_spacing_ *= 2;
    while (spacing(finest_level_) > window_spacings.low) ++finest_level_;
}

double LatticeLevels::spacing(int level) const {
    assert(level >= 0 && level <= finest_level_);
    return std::ldexp(root_spacing_, -level);
}

int LatticeLevels::level_for(double spacing) const {
    int level = 0;
    for (double step = root_spacing_; level < finest_level_ && step > spacing * (1 + length_tolerance);
         step /= 2) {
        ++level;
    }
    return level;
}

}  // namespace tafoni::terrain
