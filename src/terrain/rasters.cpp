// The layers that are rasters.
#include <tafoni/terrain/layers.h>

#include "asset/padded_grid.h"
#include "asset/range_finder.h"
#include "core/float_mode.h"
#include "geometry/grid_mesh.h"
#include "terrain/sites.h"
#include "terrain/wetting.h"
#include "terrain/world.h"

#include <mutex>

namespace tafoni {
namespace {

using terrain::WindowSampler;

/// A raster whose blocks `fill(sampler, block, out)` makes, in parallel.
template <class T, class Fill>
RasterSource<T> raster_by_blocks(const Terrain& terrain, const Window& window, Fill fill) {
    const StandardFloatMode mode;
    const WindowSampler sampler = terrain.world().sampler(window);
    RasterSource<T> source = {
        window.width,
        window.height,
        {.origin = window.origin, .spacing = window.spacing, .map = terrain.world().map()}};
    source.read = [terrain, sampler, fill, window](int first_row, GridView<T> strip, const Context& context) {
        if (first_row == 0) sampler.prepare({0, 0, window.width, window.height}, context);
        sampler.for_each_block({0, first_row, strip.width, strip.height}, context, [&](const Block& block) {
            fill(sampler, block, strip.part(block.column, block.row - first_row, block.width, block.height));
        });
    };
    source.strip_rows = [terrain, sampler](const Context& context) { return sampler.strip_rows(context); };
    return source;
}

RasterSource<float> raster_of_water(const Terrain& terrain, const Window& window,
                                    float terrain::Wetness::*member) {
    return raster_by_blocks<float>(
        terrain, window, [member](const WindowSampler& sampler, const Block& block, GridView<float> out) {
            const Grid<terrain::Wetness> water = terrain::read_wet_ground(sampler, block).water;
            for (int row = 0; row < out.height; ++row)
                std::ranges::transform(water.row(row), out.row(row).begin(), member);
        });
}

/// `fill_row(sites, out)` gives the values of a row of sites.
template <class T, class FillRow>
RasterSource<T> raster_of_rows(const Terrain& terrain, const Window& window, FillRow fill_row) {
    return raster_by_blocks<T>(
        terrain, window,
        [&world = terrain.world(), fill_row](const WindowSampler& sampler, const Block& block,
                                             GridView<T> out) {
            terrain::read_sites(world, sampler, block,
                                [&](int row, std::span<const relief::Site> sites,
                                    std::span<const float> /*surface*/) { fill_row(sites, out.row(row)); });
        });
}

template <class T>
RasterSource<T> raster_of_sites(const Terrain& terrain, const Window& window,
                                T (*value_of)(const relief::Site&)) {
    return raster_of_rows<T>(terrain, window,
                             [value_of](std::span<const relief::Site> sites, std::span<T> out) {
                                 std::ranges::transform(sites, out.begin(), value_of);
                             });
}

/// Measured a block at a time, while each is still in the processor's cache.
Range height_range(const Terrain& terrain, const Window& window, const Context& context) {
    const StandardFloatMode mode;
    const WindowSampler sampler = terrain.world().sampler(window);
    std::mutex mutex;
    RangeFinder whole;
    sampler.for_each_block({0, 0, window.width, window.height}, "range", context, [&](const Block& block) {
        PaddedGrid<float> heights(block.width, block.height);
        sampler.read(block.column, block.row, heights.view());
        RangeFinder part;
        part.add(heights.view());
        const std::lock_guard lock(mutex);
        whole.add(part);
    });
    return whole.range();
}

}  // namespace

RasterSource<float> height_raster(const Terrain& terrain, const Window& window) {
    RasterSource<float> source = raster_by_blocks<float>(
        terrain, window, [](const WindowSampler& sampler, const Block& block, GridView<float> out) {
            sampler.read(block.column, block.row, out);
        });
    source.range = [terrain, window](const Context& context) {
        return height_range(terrain, window, context);
    };
    return source;
}

RasterSource<Pixel> normal_raster(const Terrain& terrain, const Window& window) {
    return raster_by_blocks<Pixel>(terrain, window,
                                   [](const WindowSampler& sampler, const Block& block, GridView<Pixel> out) {
                                       PaddedGrid<float> bordered(block.width + 2, block.height + 2);
                                       sampler.read(block.column - 1, block.row - 1, bordered.view());
                                       encode_normals(bordered.view(), sampler.spacing(), out);
                                   });
}

RasterSource<float> water_raster(const Terrain& terrain, const Window& window) {
    return raster_of_water(terrain, window, &terrain::Wetness::surface);
}

RasterSource<float> flow_raster(const Terrain& terrain, const Window& window) {
    return raster_of_water(terrain, window, &terrain::Wetness::area);
}

CategoryMap biome_map(const Terrain& terrain, const Window& window) {
    const auto index_of = [](const relief::Site& site) { return static_cast<float>(relief::biome_of(site)); };
    CategoryMap map = {.legend = relief::biome_legend()};
    map.indices = raster_of_sites<float>(terrain, window, index_of);
    return map;
}

RasterSource<Pixel> weights_raster(const Terrain& terrain, const Window& window) {
    RasterSource<Pixel> source = raster_of_sites(terrain, window, relief::material_weights);
    source.has_alpha = true;
    return source;
}

RasterSource<Pixel> color_raster(const Terrain& terrain, const Window& window) {
    return raster_of_rows<Pixel>(terrain, window, [](auto sites, auto out) { natural_colors(sites, out); });
}

}  // namespace tafoni
