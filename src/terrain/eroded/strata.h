// Terracing: horizontal beds of hard and soft rock, which make cliffs, benches and mesas.
#pragma once

#include <tafoni/terrain/params.h>

#include "relief/land_grid.h"
#include "terrain/lattice_levels.h"

#include <vector>

namespace tafoni::terrain {

/// Remaps heights through an increasing curve, so rivers still run downhill and lakes stay level. The curve
/// would change the heights of a DEM (the user's elevation grid), so a terrain with a DEM has no strata.
class Strata {
public:
    Strata(const TerrainParams& params, const LatticeLevels& lattice);

    /// Where the land has crags, one level is terraced as it is made, so that finer levels can weather its
    /// cliffs.
    void terrace_land(int level, relief::LandGrid& land) const;
    /// Terraces heights that are read from a level, unless it is that one or finer.
    void terrace_output(int level, GridView<float> heights) const;

private:
    void apply(GridView<float> heights) const;
    [[nodiscard]] float terraced(float height) const;

    float sea_level_;
    /// The level that `terrace_land` changes. It is past the finest if there is none.
    int weathered_level_;
    /// The curve as a lookup table: the output heights for evenly spaced input heights, from sea level up.
    /// Empty if there are no strata.
    std::vector<double> table_;
};

}  // namespace tafoni::terrain
