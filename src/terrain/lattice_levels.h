// The *lattice* is the set of square grids on which terrain is generated, one for each level of detail. This
// gives their node spacings, in metres. Level 0 is the coarsest, and each level halves the spacing.
#pragma once

#include <tafoni/terrain/params.h>

#include "asset/region.h"

namespace tafoni::terrain {

/// The size of the landforms, as a share of their usual one. Land round a DEM must match that.
inline double landform_scale(const TerrainParams& params) {
    return params.elevation.value ? 1 : params.scale;
}

/// Spacings are powers of two times the cell size of the DEM (the user's elevation grid), or times 1 m with
/// no DEM.
class LatticeLevels {
public:
    explicit LatticeLevels(const TerrainParams& params);
    /// Level 0 is about `root_spacing` metres apart.
    LatticeLevels(const TerrainParams& params, double root_spacing);

    [[nodiscard]] double spacing(int level) const;
    /// The coarsest level whose nodes are at most `spacing` apart, or else the finest.
    [[nodiscard]] int level_for(double spacing) const;
    [[nodiscard]] int finest_level() const { return finest_level_; }

private:
    double root_spacing_;  ///< The spacing of level 0.
    int finest_level_ = 0;
};

/// Lengths whose relative difference is below this are treated as equal, to absorb rounding.
inline constexpr double length_tolerance = 1e-9;

}  // namespace tafoni::terrain
