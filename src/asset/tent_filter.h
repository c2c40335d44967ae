// Resamples a grid through a tent filter, one axis at a time.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/context.h>

namespace tafoni {

/// The new samples along one axis. Lengths are in units of the old samples.
struct TentAxis {
    int count;
    double first;
    double step;
    double radius;       ///< Of the filter: at least 1, which interpolates linearly.
    bool wraps = false;  ///< Whether the axis is periodic. If not, it goes on as it ends.
};

Grid<float> tent_filtered(const Grid<float>& grid, const TentAxis& across, const TentAxis& down,
                          const Context& context);

}  // namespace tafoni
