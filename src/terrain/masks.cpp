// The masks of a window, for a landscape material. docs/materials.md defines them.
#include "terrain/rasters.h"

#include "core/math.h"
#include "core/work.h"
#include "geometry/distance_transform.h"
#include "geometry/height_masks.h"
#include "platform/float_mode.h"
#include "terrain/raster_builders.h"

#include <cmath>
#include <functional>

namespace tafoni::terrain {
namespace {

RasterSource<float> raster_of_heights(const WindowMaps& maps, decltype(&slope_degrees) measure) {
    return raster_from<float>(maps, &WindowMaps::visit_surroundings,
                              [measure, spacing = maps.window().spacing](
                                  const Block& block, const Surroundings& around, GridView<float> out) {
                                  measure(around.heights.view(block.grown(height_mask_border)), spacing, out);
                              });
}

/// The metres to a shore that lies within the window's wide border, and otherwise infinity. Negative in
/// water.
void measure_near_shores(const WindowMaps& maps, const Block& block, const Surroundings& around,
                         GridView<float> out) {
    distances_to_other(around.is_wet.view(block.grown(maps.wide_border())), maps.wide_border(), out);
    const auto spacing = static_cast<float>(maps.window().spacing);
    const GridView<const std::uint8_t> is_wet = around.is_wet.view(block);
    for (int row = 0; row < out.height; ++row) {
        // The water's edge lies midway between a wet sample and a dry one.
        for (int column = 0; column < out.width; ++column)
            out(column, row) = (out(column, row) - 0.5F) * (is_wet(column, row) != 0 ? -spacing : spacing);
    }
}

/// A fine window's border is too narrow to show every shore within the limit. This replaces the infinities of
/// a strip with distances from samples a metre apart.
void measure_far_shores(const WindowMaps& maps, int first_row, GridView<float> strip,
                        const Context& context) {
    const WindowSampler& sampler = maps.sampler();
    const glm::dvec2 first = glm::floor(sampler.position(0, first_row));
    const glm::ivec2 size =
        glm::floor(sampler.position(strip.width - 1, first_row + strip.height - 1)) - first + 2.0;
    const Grid<float> coarse = read_whole(
        mask_raster({maps.terrain(), {first, 1, size.x, size.y}}, GroundMask::shore), quiet(context));
    const auto nearest = static_cast<float>((maps.wide_border() - 0.5) * maps.window().spacing);
    parallel_for(context, strip.height, [&](int row) {
        for (int column = 0; column < strip.width; ++column) {
            float& distance = strip(column, row);
            if (std::isfinite(distance)) continue;
            const glm::dvec2 position = sampler.position(column, first_row + row);
            const glm::ivec2 cell = glm::floor(position) - first;
            const glm::vec2 t = position - glm::floor(position);
            const auto along = [&](int z) {
                return math::mix(coarse(cell.x, z), coarse(cell.x + 1, z), t.x);
            };
            const float far = std::abs(math::mix(along(cell.y), along(cell.y + 1), t.y));
            distance = std::copysign(std::max(far, nearest), distance);
        }
    });
}

RasterSource<float> shore_raster(const WindowMaps& maps) {
    RasterSource<float> raster =
        raster_from<float>(maps, &WindowMaps::visit_surroundings, std::bind_front(measure_near_shores, maps));
    raster.read = [maps, read_near = raster.read](int first_row, GridView<float> strip,
                                                  const Context& context) {
        const StandardFloatMode mode;
        read_near(first_row, strip, context);
        if (maps.window().spacing < 1) measure_far_shores(maps, first_row, strip, context);
        parallel_for(context, strip.height, [&](int row) {
            for (float& distance : strip.row(row))
                distance = std::clamp<float>(distance, -max_shore_distance, max_shore_distance);
        });
    };
    return raster;
}

RasterSource<float> mask_values(const WindowMaps& maps, GroundMask mask) {
    switch (mask) {
        case GroundMask::slope:
            return raster_of_heights(maps, slope_degrees);
        case GroundMask::curvature:
            return raster_of_heights(maps, curvature_mask);
        case GroundMask::occlusion:
            return raster_of_heights(maps, sky_view_mask);
        case GroundMask::sediment:
            return raster_of_cover(maps, &CoverMaps::sediment, 255);
        case GroundMask::wetness:
            return raster_of_cover(maps, &CoverMaps::wetness, 255);
        case GroundMask::canopy:
            return raster_of_cover(maps, &CoverMaps::canopy, 255);
        case GroundMask::shore:
            return shore_raster(maps);
        case GroundMask::streams:
            break;
    }
    return raster_of_water(maps,
                           [cell = relief::routing_cell(maps.window().spacing)](const WaterSample& water) {
                               return relief::streams_of(water.kind, water.area, cell);
                           });
}

}  // namespace

RasterSource<float> mask_raster(const WindowMaps& maps, GroundMask mask) {
    RasterSource<float> raster = mask_values(maps, mask);
    const Range range = mask == GroundMask::slope   ? Range{0, 90}
                        : mask == GroundMask::shore ? Range{-max_shore_distance, max_shore_distance}
                                                    : Range{0, 1};
    raster.range = [range](const Context& /*context*/) { return range; };
    return raster;
}

}  // namespace tafoni::terrain
