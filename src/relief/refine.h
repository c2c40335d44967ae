// One level of midpoint displacement (Fournier, Fussell and Carpenter, 1982): doubles the resolution of a
// *parent* grid, whose node (x, z) becomes node (2x, 2z). Old nodes keep their heights; new ones are
// interpolated and displaced. The offsets are hashed from the position, so any region can be made alone.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/random.h>

#include "asset/region.h"
#include "relief/neighbourhood.h"

namespace tafoni::relief {

enum class Interpolation {
    bilinear,
    /// (-1, 9, 9, -1) / 16 on each axis (Dyn, Levin and Gregory, 1987). Its limit has no creases.
    four_point,
    /// For a triangular grid: the mean of each edge's ends.
    linear,
    /// For a triangular grid: 1/2 of an edge's ends, 1/8 of the two corners opposite, and -1/16 of the four
    /// *wings*, the far corners of the next triangles out (Dyn, Levin and Gregory, 1990).
    butterfly,
};

constexpr Interpolation linear_interpolation(const Neighbourhood& lattice) {
    return lattice.count == six_neighbours.count ? Interpolation::linear : Interpolation::bilinear;
}

constexpr Interpolation smooth_interpolation(const Neighbourhood& lattice) {
    return lattice.count == six_neighbours.count ? Interpolation::butterfly : Interpolation::four_point;
}

/// The largest random offset in a parent cell, in metres, is
///   everywhere + baseline + per_rise * min(rise, max_rise)
///   + per_height * clamp(height - foot, 0, max_height),
/// where rise is the height difference across the cell. `baseline` fades out on exactly level ground. Linear
/// and bilinear refinement use `everywhere` alone.
struct Amplitude {
    float everywhere = 0;
    float baseline = 0;
    float per_rise = 0;
    float max_rise = 0;
    float per_height = 0;
    float foot = 0;
    float max_height = 0;

    friend bool operator==(const Amplitude&, const Amplitude&) = default;
};

struct Refinement {
    Interpolation interpolation;
    Amplitude amplitude;
    Random random;
};

/// The nodes of the level above that `refine` reads to make `region`.
Region parent_region(const Region& region);

/// Writes the heights of `region` to `out`. `parent` holds those of `parent_region(region)`, and one more
/// SIMD vector of floats must be readable after its end.
void refine(const Refinement& step, GridView<const float> parent, const Region& region, GridView<float> out);

/// The same with no offsets.
inline void interpolate(Interpolation rule, GridView<const float> parent, const Region& region,
                        GridView<float> out) {
    static const Random unused(0);
    refine({rule, {}, unused}, parent, region, out);
}

}  // namespace tafoni::relief
