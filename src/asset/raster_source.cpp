// Reads a `RasterSource` in strips, or whole.
#include <tafoni/asset/raster_source.h>

#include <tafoni/asset/image.h>

#include "asset/range_finder.h"
#include "core/work.h"

#include <fmt/format.h>

#include <cassert>

namespace tafoni {
namespace {

/// Tall enough that the margin which a generator computes around a strip costs little, and short enough to
/// stay in cache.
constexpr int default_strip_rows = 128;
/// A strip takes at most 1 / strips_in_budget of the memory budget.
constexpr std::size_t strips_in_budget = 8;

}  // namespace

template <class T>
RasterSource<T> raster_of(Grid<T> grid, const Georeference& place) {
    const auto shared_grid = std::make_shared<const Grid<T>>(std::move(grid));
    RasterSource<T> source = {shared_grid->width(), shared_grid->height(), place};
    source.read = [shared_grid](int first_row, GridView<T> strip, const Context& /*context*/) {
        assert(strip.width == shared_grid->width() && first_row + strip.height <= shared_grid->height());
        copy(shared_grid->view().part(0, first_row, strip.width, strip.height), strip);
    };
    if constexpr (std::is_same_v<T, Pixel>) source.has_alpha = !is_opaque(*shared_grid);
    return source;
}

template <class T>
void for_each_strip(const RasterSource<T>& source, const Context& context, std::string_view stage,
                    const std::type_identity_t<std::function<void(int first_row, GridView<T> strip)>>& take) {
    const std::size_t row_bytes = std::max(source.width, 1) * sizeof(T);
    const auto rows = static_cast<int>(
        std::clamp<std::size_t>(context.memory_budget / strips_in_budget / row_bytes, 1,
                                source.strip_rows ? source.strip_rows(context) : default_strip_rows));
    Grid<T> buffer(source.width, std::min(rows, source.height));
    for (int first_row = 0; first_row < source.height; first_row += rows) {
        report_progress(context, stage, static_cast<double>(first_row) / source.height);
        const GridView<T> strip =
            buffer.view().part(0, 0, source.width, std::min(rows, source.height - first_row));
        source.read(first_row, strip, context);
        take(first_row, strip);
    }
    report_progress(context, stage, 1);
}

template <class T>
Grid<T> read_whole(const RasterSource<T>& source, const Context& context) {
    require_memory(context, static_cast<double>(source.width) * source.height * sizeof(T),
                   fmt::format("A raster of {} x {} samples", source.width, source.height));
    Grid<T> grid(source.width, source.height);
    source.read(0, grid.view(), context);
    return grid;
}

Range value_range(const RasterSource<float>& source, const Context& context) {
    if (source.range) return source.range(context);
    RangeFinder finder;
    for_each_strip(source, context, "range", [&](int, GridView<float> strip) { finder.add(strip); });
    return finder.range();
}

// Explicit instantiations for the two sample types.
#define TAFONI_RASTERS_OF(T)                                                                  \
    template RasterSource<T> raster_of(Grid<T>, const Georeference&);                         \
    template void for_each_strip<T>(const RasterSource<T>&, const Context&, std::string_view, \
                                    const std::function<void(int, GridView<T>)>&);            \
    template Grid<T> read_whole(const RasterSource<T>&, const Context&);

TAFONI_RASTERS_OF(float)
TAFONI_RASTERS_OF(Pixel)

}  // namespace tafoni
