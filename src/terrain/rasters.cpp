// A terrain's raster layers: heightmap, normal map, water, flow, biomes, splat weights and colour. Each
// covers a *window* (a regular grid of samples) and is lazy: a writer reads it in strips of whole rows, and
// each strip is computed in parallel *blocks* (rectangles of samples).
#include <tafoni/terrain/layers.h>

#include "asset/padded_grid.h"
#include "asset/range_finder.h"
#include "geometry/grid_mesh.h"
#include "platform/float_mode.h"
#include "terrain/surface_rows.h"
#include "terrain/water_sampling.h"
#include "terrain/world.h"

#include <mutex>

namespace tafoni {
namespace {

using terrain::WindowSampler;

/// A raster computed in parallel, by calling `fill(sampler, block, out)` for each block.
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

/// A raster of one member of each sample's `WaterSample`.
RasterSource<float> raster_of_water(const Terrain& terrain, const Window& window,
                                    float terrain::WaterSample::*member) {
    return raster_by_blocks<float>(
        terrain, window, [member](const WindowSampler& sampler, const Block& block, GridView<float> out) {
            const Grid<terrain::WaterSample> water = terrain::read_ground_and_water(sampler, block).water;
            for (int row = 0; row < out.height; ++row)
                std::ranges::transform(water.row(row), out.row(row).begin(), member);
        });
}

/// A raster computed by calling `fill_row(samples, out)` for each row of a block. The samples hold the slope,
/// water and climate from which biomes are chosen.
template <class T, class FillRow>
RasterSource<T> raster_of_rows(const Terrain& terrain, const Window& window, FillRow fill_row) {
    return raster_by_blocks<T>(
        terrain, window,
        [&world = terrain.world(), fill_row](const WindowSampler& sampler, const Block& block,
                                             GridView<T> out) {
            terrain::read_surface_rows(
                world, sampler, block,
                [&](int row, std::span<const relief::BiomeSample> samples,
                    std::span<const float> /*surface*/) { fill_row(samples, out.row(row)); });
        });
}

/// A raster of `value_of(sample)` for each of those samples.
template <class T>
RasterSource<T> raster_of_samples(const Terrain& terrain, const Window& window,
                                  T (*value_of)(const relief::BiomeSample&)) {
    return raster_of_rows<T>(terrain, window,
                             [value_of](std::span<const relief::BiomeSample> samples, std::span<T> out) {
                                 std::ranges::transform(samples, out.begin(), value_of);
                             });
}

/// The lowest and highest heights in the window. Each block is measured while it is still in the CPU's cache.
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
    return raster_of_water(terrain, window, &terrain::WaterSample::surface);
}

RasterSource<float> flow_raster(const Terrain& terrain, const Window& window) {
    return raster_of_water(terrain, window, &terrain::WaterSample::area);
}

CategoryMap biome_map(const Terrain& terrain, const Window& window) {
    const auto index_of = [](const relief::BiomeSample& sample) {
        return static_cast<float>(relief::biome_of(sample));
    };
    CategoryMap map = {.legend = relief::biome_legend()};
    map.indices = raster_of_samples<float>(terrain, window, index_of);
    return map;
}

RasterSource<Pixel> weights_raster(const Terrain& terrain, const Window& window) {
    RasterSource<Pixel> source = raster_of_samples(terrain, window, relief::material_weights);
    source.has_alpha = true;
    return source;
}

RasterSource<Pixel> color_raster(const Terrain& terrain, const Window& window) {
    return raster_of_rows<Pixel>(terrain, window,
                                 [](auto samples, auto out) { natural_colors(samples, out); });
}

}  // namespace tafoni
