// Shares one computation of a raster among the layers that read it.
#pragma once

#include <tafoni/asset/raster_source.h>

#include "core/lazy.h"

namespace tafoni {

/// A raster that is computed once if it is small enough to keep, and otherwise each time that it is read.
template <class T>
RasterSource<T> kept_raster(const RasterSource<T>& source) {
    constexpr double max_budget_fraction = 1.0 / 32;
    const Lazy<Grid<T>> whole([source](const Context& context) { return read_whole(source, context); });
    RasterSource<T> kept = source;
    kept.read = [source, whole](int first_row, GridView<T> strip, const Context& context) {
        const double bytes = static_cast<double>(source.width) * source.height * sizeof(T);
        if (bytes > max_budget_fraction * static_cast<double>(context.memory_budget))
            return source.read(first_row, strip, context);
        copy(whole(context).view().part(0, first_row, strip.width, strip.height), strip);
    };
    return kept;
}

}  // namespace tafoni
