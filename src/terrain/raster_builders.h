// Builds a window's lazy rasters. A writer reads one in strips of whole rows, and each strip is filled in
// parallel blocks.
#pragma once

#include <tafoni/asset/raster_source.h>

#include "terrain/window_maps.h"
#include "terrain/world.h"

#include <algorithm>

namespace tafoni::terrain {

/// A raster of the window that has no `read` yet.
template <class T>
RasterSource<T> blank_raster(const WindowMaps& maps) {
    const Window& window = maps.window();
    RasterSource<T> source = {
        window.width,
        window.height,
        {.origin = window.origin, .spacing = window.spacing, .map = maps.terrain().world().map()}};
    source.strip_rows = [maps](const Context& context) { return maps.sampler().strip_rows(context); };
    return source;
}

/// The part of a strip, which starts at `first_row`, that a block covers.
template <class T>
GridView<T> part_of_strip(GridView<T> strip, int first_row, const Block& block) {
    return strip.part(block.column, block.row - first_row, block.width, block.height);
}

/// A raster whose blocks `fill(block, source, out)` computes, from the maps that `visit` gives.
template <class T, class Visit, class Fill>
RasterSource<T> raster_from(const WindowMaps& maps, Visit visit, Fill fill) {
    RasterSource<T> raster = blank_raster<T>(maps);
    raster.read = [=](int first_row, GridView<T> strip, const Context& context) {
        (maps.*visit)({0, first_row, strip.width, strip.height}, context,
                      [&](const Block& block, const auto& source) {
                          fill(block, source, part_of_strip(strip, first_row, block));
                      });
    };
    return raster;
}

template <class From, class To, class Convert>
void convert_each(GridView<const From> from, GridView<To> to, const Convert& convert) {
    for (int row = 0; row < to.height; ++row)
        std::ranges::transform(from.row(row), to.row(row).begin(), convert);
}

/// A raster of `convert(water)` for each sample's `WaterSample`.
template <class Convert>
RasterSource<float> raster_of_water(const WindowMaps& maps, Convert convert) {
    return raster_from<float>(maps, &WindowMaps::visit_ground,
                              [convert](const Block& block, const GroundMaps& ground, GridView<float> out) {
                                  convert_each(ground.water.view(block), out, convert);
                              });
}

/// A raster of one of the cover's maps, divided by `unit`.
inline RasterSource<float> raster_of_cover(const WindowMaps& maps, BlockGrid<std::uint8_t> CoverMaps::*map,
                                           float unit) {
    return raster_from<float>(
        maps, &WindowMaps::visit_cover, [=](const Block& block, const CoverMaps& cover, GridView<float> out) {
            convert_each((cover.*map).view(block), out, [unit](std::uint8_t value) { return value / unit; });
        });
}

}  // namespace tafoni::terrain
