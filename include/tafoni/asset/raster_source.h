// Rasters that are computed in strips.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/heightfield.h>
#include <tafoni/core/bounds.h>
#include <tafoni/core/context.h>

#include <functional>
#include <string_view>

namespace tafoni {

/// A raster that is made a strip at a time, so that one larger than memory can be written.
/// `T` is `float` or `Pixel`.
template <class T>
struct RasterSource {
    int width = 0;
    int height = 0;
    Georeference place;
    /// Fills `strip`, which is as wide as the raster, with the rows from `first_row` on.
    std::function<void(int first_row, GridView<T> strip, const Context& context)> read;
    /// For floats: the values that map to 0 and 65535 in a 16-bit file. If unset, the minimum and maximum.
    std::function<Range(const Context& context)> range;
    /// Optional: the number of rows that are best read at once.
    std::function<int(const Context& context)> strip_rows;
    /// For pixels: whether alpha holds anything worth writing.
    bool has_alpha = false;
    /// For pixels: whether red alone holds the data, so that a PNG can be greyscale.
    bool is_grey = false;
};

/// A source that holds `grid`. An image has alpha unless it is opaque.
template <class T>
RasterSource<T> raster_of(Grid<T> grid, const Georeference& place = {});

/// Hands `take` the raster in strips from north to south, and reports that as the progress of `stage`.
/// `take` may overwrite the strip.
template <class T>
void for_each_strip(const RasterSource<T>& source, const Context& context, std::string_view stage,
                    const std::type_identity_t<std::function<void(int first_row, GridView<T> strip)>>& take);

/// The whole raster, if it fits the memory budget.
template <class T>
Grid<T> read_whole(const RasterSource<T>& source, const Context& context = {});

/// `source.range` if it is set, and otherwise the least and greatest values. NaN is ignored.
Range value_range(const RasterSource<float>& source, const Context& context = {});

}  // namespace tafoni
