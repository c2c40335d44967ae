#include "terrain/rasters.h"

#include "asset/padded_grid.h"
#include "asset/range_finder.h"
#include "geometry/grid_mesh.h"
#include "platform/compiler.h"
#include "platform/float_mode.h"
#include "terrain/raster_builders.h"

#include <array>
#include <mutex>

namespace tafoni {
namespace terrain {
namespace {

/// Calls `visit(block, heights)` for the blocks of `area`, with `border` (0 or 1) more heights round each.
/// Heights alone cost less than the ground with its water, so they never cause that to be kept.
template <class Visit>
void visit_heights(const WindowMaps& maps, const Block& area, int border, const Context& context,
                   const Visit& visit) {
    if (maps.holds_ground()) {
        return maps.visit_ground(area, context, [&](const Block& block, const GroundMaps& ground) {
            visit(block, ground.heights.view(block.grown(border)));
        });
    }
    const StandardFloatMode mode;
    if (area.row == 0) maps.sampler().prepare(maps.all(), context);
    maps.sampler().for_each_block(area, context, [&](const Block& block) {
        const Block bordered = block.grown(border);
        PaddedGrid<float> heights(bordered.width, bordered.height);
        maps.sampler().read(bordered.column, bordered.row, heights.view());
        visit(block, heights.view());
    });
}

/// The lowest and highest heights in the window. Each block is measured while it is still in the CPU's cache.
Range height_range(const WindowMaps& maps, const Context& context) {
    std::mutex mutex;
    RangeFinder whole;
    maps.for_each_strip("range", context, [&](const Block& strip) {
        visit_heights(maps, strip, 0, context, [&](const Block& /*block*/, GridView<const float> heights) {
            RangeFinder part;
            part.add(heights);
            const std::lock_guard lock(mutex);
            whole.add(part);
        });
    });
    return whole.range();
}

/// A raster of `convert(weights)` for each sample's `MaterialWeights`.
template <class T, class Convert>
RasterSource<T> raster_of_materials(const WindowMaps& maps, Convert convert) {
    return raster_from<T>(maps, &WindowMaps::visit_cover,
                          [=](const Block& block, const CoverMaps& cover, GridView<T> out) {
                              for (int row = 0; row < block.height; ++row) {
                                  std::array<const std::uint8_t*, ground_material_count> lines{};
                                  for (int i = 0; i < ground_material_count; ++i)
                                      lines[i] = cover.materials[i].view(block).row(row).data();
                                  for (int column = 0; column < block.width; ++column) {
                                      MaterialWeights weights{};
                                      TAFONI_UNROLL(9)
                                      for (int i = 0; i < ground_material_count; ++i)
                                          weights[i] = lines[i][column];
                                      out(column, row) = convert(weights);
                                  }
                              }
                          });
}

}  // namespace

RasterSource<float> height_raster(const WindowMaps& maps) {
    RasterSource<float> raster = blank_raster<float>(maps);
    raster.read = [maps](int first_row, GridView<float> strip, const Context& context) {
        if (maps.holds_ground()) {
            return visit_heights(maps, {0, first_row, strip.width, strip.height}, 0, context,
                                 [&](const Block& block, GridView<const float> heights) {
                                     copy(heights, part_of_strip(strip, first_row, block));
                                 });
        }
        if (first_row == 0) maps.sampler().prepare(maps.all(), context);
        maps.sampler().read(0, first_row, strip, context);
    };
    raster.range = [maps](const Context& context) { return height_range(maps, context); };
    return raster;
}

RasterSource<Pixel> normal_raster(const WindowMaps& maps) {
    RasterSource<Pixel> raster = blank_raster<Pixel>(maps);
    raster.read = [maps](int first_row, GridView<Pixel> strip, const Context& context) {
        visit_heights(maps, {0, first_row, strip.width, strip.height}, 1, context,
                      [&](const Block& block, GridView<const float> heights) {
                          encode_normals(heights, maps.window().spacing,
                                         part_of_strip(strip, first_row, block));
                      });
    };
    return raster;
}

RasterSource<float> water_raster(const WindowMaps& maps) {
    return raster_of_water(maps, [](const WaterSample& water) { return water.surface; });
}

RasterSource<float> flow_raster(const WindowMaps& maps) {
    return raster_of_water(maps, [](const WaterSample& water) { return water.area; });
}

RasterSource<float> landmark_raster(const WindowMaps& maps) {
    RasterSource<float> raster = blank_raster<float>(maps);
    raster.read = [maps](int first_row, GridView<float> strip, const Context& context) {
        const WindowSampler& sampler = maps.sampler();
        for_each_block(context, {strip.width, strip.height}, {256, 256}, [&](const Block& block) {
            const Grid<CoverMark> marks = sampler.landmarks().marks(
                {block.width, block.height}, sampler.positions_in({block.column, first_row + block.row}),
                sampler.spacing(), MarkDetail::numbers);
            for (int i = 0; i < block.width * block.height; ++i) {
                strip(block.column + i % block.width, block.row + i / block.width) =
                    marks.size() > 0 ? static_cast<float>(marks.data()[i].landmark) : 0;
            }
        });
    };
    // A 16-bit file then holds the numbers themselves.
    raster.range = [](const Context& /*context*/) { return Range{0, 65535}; };
    return raster;
}

CategoryMap biome_map(const WindowMaps& maps) {
    return {.indices = raster_of_cover(maps, &CoverMaps::biome, 1), .legend = relief::biome_legend()};
}

RasterSource<Pixel> weights_raster(const WindowMaps& maps) {
    RasterSource<Pixel> raster = raster_of_materials<Pixel>(
        maps, [](const MaterialWeights& weights) { return relief::grouped_weights(weights); });
    raster.has_alpha = true;
    return raster;
}

RasterSource<Pixel> color_raster(const WindowMaps& maps) {
    return raster_from<Pixel>(maps, &WindowMaps::visit_cover,
                              [](const Block& block, const CoverMaps& cover, GridView<Pixel> out) {
                                  copy(cover.color.view(block), out);
                              });
}

RasterSource<Pixel> material_raster(const WindowMaps& maps, GroundMaterial material) {
    RasterSource<Pixel> raster =
        raster_from<Pixel>(maps, &WindowMaps::visit_cover,
                           [material](const Block& block, const CoverMaps& cover, GridView<Pixel> out) {
                               convert_each(cover.materials.at(static_cast<int>(material)).view(block), out,
                                            [](std::uint8_t weight) {
                                                return Pixel{weight, weight, weight, 255};
                                            });
                           });
    raster.is_grey = true;
    return raster;
}

CategoryMap dominant_material_map(const WindowMaps& maps) {
    constexpr std::array<Pixel, ground_material_count> colors = {{{104, 100, 98, 255},
                                                                  {166, 160, 152, 255},
                                                                  {132, 146, 160, 255},
                                                                  {232, 212, 156, 255},
                                                                  {150, 112, 78, 255},
                                                                  {128, 170, 84, 255},
                                                                  {52, 100, 56, 255},
                                                                  {245, 247, 250, 255},
                                                                  {176, 72, 60, 255}}};
    CategoryMap map = {.indices = raster_of_materials<float>(maps, [](const MaterialWeights& weights) {
                           return static_cast<float>(std::ranges::max_element(weights) - weights.begin());
                       })};
    for (int i = 0; i < ground_material_count; ++i)
        map.legend.push_back({std::string(ground_material_names[i]), colors[i]});
    return map;
}

}  // namespace terrain

RasterSource<float> height_raster(const Terrain& terrain, const Window& window) {
    return terrain::height_raster({terrain, window});
}

RasterSource<Pixel> normal_raster(const Terrain& terrain, const Window& window) {
    return terrain::normal_raster({terrain, window});
}

RasterSource<float> water_raster(const Terrain& terrain, const Window& window) {
    return terrain::water_raster({terrain, window});
}

RasterSource<float> flow_raster(const Terrain& terrain, const Window& window) {
    return terrain::flow_raster({terrain, window});
}

RasterSource<float> landmark_raster(const Terrain& terrain, const Window& window) {
    return terrain::landmark_raster({terrain, window});
}

CategoryMap biome_map(const Terrain& terrain, const Window& window) {
    return terrain::biome_map({terrain, window});
}

RasterSource<Pixel> weights_raster(const Terrain& terrain, const Window& window) {
    return terrain::weights_raster({terrain, window});
}

RasterSource<Pixel> color_raster(const Terrain& terrain, const Window& window) {
    return terrain::color_raster({terrain, window});
}

RasterSource<float> mask_raster(const Terrain& terrain, const Window& window, GroundMask mask) {
    return terrain::mask_raster({terrain, window}, mask);
}

RasterSource<Pixel> material_raster(const Terrain& terrain, const Window& window, GroundMaterial material) {
    return terrain::material_raster({terrain, window}, material);
}

}  // namespace tafoni
