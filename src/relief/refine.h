// One level of midpoint displacement (Fournier, Fussell and Carpenter, 1982), with hashed offsets so that any
// region can be made alone. Old nodes keep their heights; new ones are interpolated and displaced.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/random.h>

#include "asset/region.h"

namespace tafoni::relief {

enum class Interpolation {
    bilinear,
    /// (-1, 9, 9, -1) / 16 on each axis (Dyn, Levin and Gregory, 1987). Its limit has no creases.
    four_point,
    /// These two are for a lattice of triangles. This takes the middle of each edge.
    linear,
    /// 1/2 of an edge's ends, 1/8 of the corners opposite, and -1/16 of the wings (Dyn, Levin and Gregory,
    /// 1990).
    butterfly,
};

/// The largest offset in a parent cell is the sum of `everywhere`; `least`, which fades out on exactly level
/// ground; `per_rise` * min(rise across the cell, most_rise); and `per_height` * clamp(height - foot, 0,
/// most_height). Linear and bilinear refinement use `everywhere` alone.
struct Amplitude {
    float everywhere = 0;
    float least = 0;
    float per_rise = 0;
    float most_rise = 0;
    float per_height = 0;
    float foot = 0;
    float most_height = 0;

    friend bool operator==(const Amplitude&, const Amplitude&) = default;
};

struct Refinement {
    Interpolation interpolation;
    Amplitude amplitude;
    Random random;
};

/// The nodes of the level above that `refine` reads to make `region`.
Region parent_region(const Region& region);

/// `parent` holds `parent_region(region)` and is followed by a vector's worth of floats that may be read, as
/// a `PaddedGrid` is. `out` receives `region`.
void refine(const Refinement& step, GridView<const float> parent, const Region& region, GridView<float> out);

/// The same with no offsets.
inline void interpolate(Interpolation rule, GridView<const float> parent, const Region& region,
                        GridView<float> out) {
    static const Random unused(0);
    refine({rule, {}, unused}, parent, region, out);
}

}  // namespace tafoni::relief
