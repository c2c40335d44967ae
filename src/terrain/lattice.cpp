#include "terrain/lattice.h"

#include <cmath>
#include <numbers>

namespace tafoni::terrain {
namespace {

/// Level 0 is as near this as the input's cell allows. It sets the size of seas and landmasses.
constexpr double usual_root_spacing = 262144;

}  // namespace

Lattice::Lattice(const TerrainParams& params)
    : root_spacing_(params.elevation.value ? params.elevation.value->place.spacing : 1) {
    while (root_spacing_ * std::numbers::sqrt2 < usual_root_spacing) root_spacing_ *= 2;
    while (spacing(finest_level_) > window_spacings.low) ++finest_level_;
}

double Lattice::spacing(int level) const {
    return std::ldexp(root_spacing_, -level);
}

int Lattice::level_for(double spacing) const {
    int level = 0;
    for (double step = root_spacing_; level < finest_level_ && step > spacing * (1 + length_tolerance);
         step /= 2) {
        ++level;
    }
    return level;
}

}  // namespace tafoni::terrain
