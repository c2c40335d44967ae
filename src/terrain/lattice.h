#pragma once

#include <tafoni/terrain/params.h>

#include "asset/region.h"

namespace tafoni::terrain {

/// The spacings of the levels: the input's cell times powers of two or, with no input, powers of two in
/// metres.
class Lattice {
public:
    explicit Lattice(const TerrainParams& params);

    [[nodiscard]] double spacing(int level) const;
    /// The coarsest level whose nodes are at most `spacing` apart, or else the finest.
    [[nodiscard]] int level_for(double spacing) const;
    [[nodiscard]] int finest_level() const { return finest_level_; }

private:
    double root_spacing_;
    int finest_level_ = 0;
};

/// Lengths that differ by less than this share are the same length, rounded differently.
inline constexpr double length_tolerance = 1e-9;

}  // namespace tafoni::terrain
