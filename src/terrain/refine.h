// One level of midpoint displacement (Fournier, Fussell and Carpenter, 1982), with hashed offsets so that any
// region can be made alone. Old nodes keep their heights; new ones are interpolated and displaced.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/random.h>

#include "terrain/lattice.h"

namespace tafoni::terrain {

enum class Interpolation {
    bilinear,
    /// (-1, 9, 9, -1) / 16 on each axis (Dyn, Levin and Gregory, 1987). Its limit has no creases.
    four_point,
};

/// The largest offset in a parent cell is the sum of `everywhere`; `least`, which fades out on exactly level
/// ground; `per_rise` * min(rise across the cell, most_rise); and `per_height` * clamp(height - foot, 0,
/// most_height). Bilinear refinement uses `everywhere` alone.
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

}  // namespace tafoni::terrain
