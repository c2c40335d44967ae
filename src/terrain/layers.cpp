#include <tafoni/terrain/layers.h>

#include "asset/blocks.h"
#include "asset/padded_grid.h"
#include "asset/range_finder.h"
#include "core/float_mode.h"
#include "core/work.h"
#include "geometry/grid_mesh.h"
#include "terrain/colors.h"
#include "terrain/world.h"

#include <fmt/core.h>

#include <cmath>
#include <mutex>

namespace tafoni {
namespace {

using terrain::WindowSampler;

WindowSampler sampler_of(const Terrain& terrain, const Window& window) {
    const StandardFloatMode mode;
    return terrain.world().sampler(window);
}

/// The block's heights with one more sample all round, for slopes.
PaddedGrid<float> bordered_heights(const WindowSampler& sampler, const Block& block) {
    PaddedGrid<float> heights(block.width + 2, block.height + 2);
    sampler.read(block.column - 1, block.row - 1, heights.view());
    return heights;
}

/// Measured a block at a time, while each is still in the processor's cache.
Range height_range(const WindowSampler& sampler, const Window& window, const Context& context) {
    std::mutex mutex;
    RangeFinder whole;
    for_each_block(context, {window.width, window.height}, terrain::usual_block, [&](const Block& block) {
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
    const WindowSampler sampler = sampler_of(terrain, window);
    return {window.width,
            window.height,
            {window.origin, window.spacing},
            [terrain, sampler](int first_row, GridView<float> strip, const Context& context) {
                sampler.read(0, first_row, strip, context);
            },
            [terrain, sampler, window](const Context& context) {
                return height_range(sampler, window, context);
            }};
}

RasterSource<Pixel> normal_raster(const Terrain& terrain, const Window& window) {
    const auto read = [terrain, sampler = sampler_of(terrain, window), window](
                          int first_row, GridView<Pixel> strip, const Context& context) {
        for_each_block(context, {strip.width, strip.height}, terrain::usual_block, [&](const Block& block) {
            PaddedGrid<float> heights =
                bordered_heights(sampler, {block.column, first_row + block.row, block.width, block.height});
            encode_normals(heights.view(), window.spacing,
                           strip.part(block.column, block.row, block.width, block.height));
        });
    };
    return {window.width, window.height, {window.origin, window.spacing}, read};
}

Scene terrain_scene(const Terrain& terrain, const Window& window, const Context& context) {
    const WindowSampler sampler = sampler_of(terrain, window);
    require_memory(context, grid_mesh_bytes({window.width, window.height}),
                   fmt::format("A mesh of {} x {} vertices", window.width, window.height));
    Grid<float> heights(window.width + 2, window.height + 2);
    sampler.read(-1, -1, heights.view(), context);

    const Material earth = {.name = "ground", .color = {0.2F, 0.19F, 0.13F, 1}};
    const Node ground = {"ground", std::make_shared<Mesh>(grid_mesh(heights.view(), window.spacing, context)),
                         std::make_shared<Material>(earth)};
    return {{ground}, {window.origin.x, 0, window.origin.y}};
}

ReliefMap relief_map(const Terrain& terrain, const Window& window, const Context& context) {
    const WindowSampler sampler = sampler_of(terrain, window);
    ReliefMap map = {terrain.heights(window, context), Image(window.width, window.height)};
    const auto sea_level = static_cast<float>(terrain.params().sea_level);
    for_each_block(context, {window.width, window.height}, terrain::usual_block, [&](const Block& block) {
        PaddedGrid<float> heights = bordered_heights(sampler, block);
        for (int row = 0; row < block.height; ++row) {
            for (int column = 0; column < block.width; ++column) {
                float& surface = map.surface.heights(block.column + column, block.row + row);
                const float upness = node_normal(heights.view(), column + 1, row + 1, window.spacing).y;
                map.color(block.column + column, block.row + row) =
                    terrain::ground_color(surface - sea_level, upness);
                surface = std::max(surface, sea_level);
            }
        }
    });
    return map;
}

Window coarsened(const Window& window, std::size_t most_samples) {
    Window coarse = window;
    for (int factor = 2;
         static_cast<std::size_t>(coarse.width) * coarse.height > std::max<std::size_t>(most_samples, 4);
         factor *= 2) {
        // The longer side keeps its length exactly, and the shorter to within half a cell.
        const int longer = std::max(window.width, window.height) - 1;
        const double stretch = static_cast<double>(longer) / std::max((longer + factor / 2) / factor, 1);
        const auto samples = [stretch](int count) {
            return std::max(static_cast<int>(std::lround((count - 1) / stretch)), 1) + 1;
        };
        coarse = {window.origin, window.spacing * stretch, samples(window.width), samples(window.height)};
    }
    return coarse;
}

}  // namespace tafoni
