// Terracing: horizontal beds of hard and soft rock, which make cliffs, benches and mesas.
#pragma once

#include <tafoni/terrain/params.h>

#include <vector>

namespace tafoni::terrain {

/// Remaps heights through an increasing curve, so rivers still run downhill and lakes stay level. The curve
/// would change the heights of a DEM (the user's elevation grid), so a terrain with a DEM has no strata.
class Strata {
public:
    explicit Strata(const TerrainParams& params);

    void apply(GridView<float> heights) const;

private:
    [[nodiscard]] float terraced(float height) const;

    float sea_level_;
    /// The curve as a lookup table: the output heights for evenly spaced input heights, from sea level up.
    /// Empty if there are no strata.
    std::vector<double> table_;
};

}  // namespace tafoni::terrain
