// The displacement amplitude of the `fractal` method, which is plain midpoint displacement: each *level*
// halves the grid's spacing and adds random height offsets. Terrain and planets share this formula, each with
// its own tuning.
#pragma once

#include <tafoni/core/bounds.h>

#include "relief/refine.h"

namespace tafoni::relief {

/// The tuning of one level. Offsets that follow the slope keep plains smooth and make mountains rugged, and
/// offsets that follow the height give uplands their peaks.
struct FractalTuning {
    /// The offset of nearly flat ground, in metres.
    double flat_offset;
    /// The offset for each metre of height difference across a cell of the coarser level.
    double slope_gain;
    /// The offset for each metre of height above `mountain_heights.low`, up to `mountain_heights.high`.
    double height_gain;
    Range mountain_heights;
    /// Multiplies `mountain_heights`.
    double height_scale;
};

/// The amplitude of a level whose grid points are `spacing` metres apart.
inline Amplitude fractal_amplitude(double spacing, const FractalTuning& tuning) {
    // Slopes steeper than this get no rougher.
    constexpr double max_slope = 0.8;
    const Range& mountains = tuning.mountain_heights;
    return {.baseline = static_cast<float>(tuning.flat_offset),
            .per_rise = static_cast<float>(tuning.slope_gain),
            .max_rise = static_cast<float>(max_slope * 2 * spacing),
            .per_height = static_cast<float>(tuning.height_gain),
            .foot = static_cast<float>(tuning.height_scale * mountains.low),
            .max_height = static_cast<float>(tuning.height_scale * (mountains.high - mountains.low))};
}

}  // namespace tafoni::relief
