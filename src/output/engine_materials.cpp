#include "output/engine_materials.h"

#include <tafoni/asset/ground_material.h>

#include "core/work.h"
#include "output/engine_rasters.h"
#include "output/layer_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

namespace tafoni {
namespace {

/// A material's textures are this many consecutive parts, in this order.
enum TexturePart { color_part, normal_part, orm_part, height_part, parts_per_material };

/// A part as pixels. Numbers are put in red, from 0 to 255 over their range.
RasterSource<Pixel> pixels_of(const Layer& part, const LayerRequest& request) {
    if (makes<RasterSource<Pixel>>(part))
        return std::get<LayerMaker<RasterSource<Pixel>>>(part.make)(request);
    const RasterSource<float> source = std::get<LayerMaker<RasterSource<float>>>(part.make)(request);
    const Range range = value_range(source, request.context);
    const Grid<float> numbers = read_whole(source, request.context);
    Image image(numbers.width(), numbers.height());
    std::ranges::transform(numbers, image.begin(), [&](float number) {
        return Pixel{static_cast<std::uint8_t>((number - range.low) / (range.high - range.low) * 255.99), 0,
                     0, 255};
    });
    return raster_of(std::move(image));
}

/// A part whose samples are `combine(pixels)`, from the pixel of each of `sources` at that place.
template <class T, std::size_t count, class Combine>
Layer combined_part(std::string name, const std::array<Layer, count>& sources, Combine combine) {
    const auto make = [=](const LayerRequest& request) {
        std::array<RasterSource<Pixel>, count> rasters;
        std::ranges::transform(sources, rasters.begin(),
                               [&](const Layer& part) { return pixels_of(part, request); });
        RasterSource<T> combined = {
            .width = rasters[0].width, .height = rasters[0].height, .has_alpha = true};
        combined.read = [=](int first_row, GridView<T> strip, const Context& context) {
            std::array<Image, count> strips;
            for (std::size_t i = 0; i < count; ++i) {
                strips[i] = Image(strip.width, strip.height);
                rasters[i].read(first_row, strips[i].view(), context);
            }
            parallel_for(context, strip.height, [&](int row) {
                std::array<Pixel, count> pixels{};
                for (int column = 0; column < strip.width; ++column) {
                    for (std::size_t i = 0; i < count; ++i) pixels[i] = strips[i](column, row);
                    strip(column, row) = combine(pixels);
                }
            });
        };
        return combined;
    };
    return {std::move(name), make};
}

/// The `count` parts from `first` on.
template <std::size_t count>
std::array<Layer, count> parts_from(const Layer& layer, std::size_t first) {
    std::array<Layer, count> parts;
    std::copy_n(layer.parts.begin() + static_cast<std::ptrdiff_t>(first), count, parts.begin());
    return parts;
}

/// Up to four weights, one in each channel.
template <std::size_t count>
Layer splat_map(const Layer& materials, std::size_t first) {
    return combined_part<Pixel>(fmt::format("materials_{}", first / 4), parts_from<count>(materials, first),
                                [](const std::array<Pixel, count>& weights) {
                                    const auto at = [&](std::size_t i) {
                                        return i < count ? weights[i].red : std::uint8_t{0};
                                    };
                                    return Pixel{at(0), at(1), at(2), at(3)};
                                });
}

/// Terrain3D's control map holds the bits of an integer in a float: from the top, five for the base texture,
/// five for the overlay, and eight for the overlay's share. Those are the two heaviest materials.
float control_value(const std::array<Pixel, ground_material_count>& weights) {
    std::uint32_t base = 0;
    std::uint32_t overlay = 1;
    for (std::uint32_t i = 1; i < weights.size(); ++i) {
        if (weights[i].red > weights[overlay].red) overlay = i;
        if (weights[overlay].red > weights[base].red) std::swap(base, overlay);
    }
    const std::uint32_t both = weights[base].red + weights[overlay].red;
    const std::uint32_t blend = (255 * weights[overlay].red + both / 2) / both;
    return std::bit_cast<float>(base << 27 | (blend > 0 ? overlay : base) << 22 | blend << 14);
}

Pixel with_alpha_of(Pixel color, std::uint8_t alpha) {
    color.alpha = alpha;
    return color;
}

/// Unity's mask map: metal, occlusion, height and smoothness.
Layer mask_map(const Layer& orm, const Layer& height) {
    return combined_part<Pixel>(orm.name.substr(0, orm.name.rfind('_')) + "_mask", std::array{orm, height},
                                [](const std::array<Pixel, 2>& maps) {
                                    return Pixel{maps[0].blue, maps[0].red, maps[1].red,
                                                 static_cast<std::uint8_t>(255 - maps[0].green)};
                                });
}

}  // namespace

void pack_materials(const EngineRules& engine, Layer& materials) {
    if (engine.material_packing == MaterialPacking::unity)
        materials.parts = {splat_map<4>(materials, 0), splat_map<4>(materials, 4),
                           splat_map<1>(materials, 8)};
    if (engine.material_packing != MaterialPacking::terrain_3d) return;
    materials.parts.push_back(
        combined_part<float>("control", parts_from<ground_material_count>(materials, 0), control_value));
    materials.parts.back().extension = ".exr";
}

void pack_textures(const EngineRules& engine, Layer& textures) {
    if (textures.parts.empty()) return;
    for (int material = 0; material < ground_material_count; ++material) {
        const std::size_t first = std::size_t{parts_per_material} * material;
        const auto [color, normal, orm, height] = parts_from<parts_per_material>(textures, first);
        if (engine.is_green_down) flip_normal_green(textures.parts[first + normal_part]);
        if (engine.material_packing == MaterialPacking::unity)
            textures.parts.push_back(mask_map(orm, height));
        if (engine.material_packing != MaterialPacking::terrain_3d) continue;
        textures.parts[first + color_part] =
            combined_part<Pixel>(color.name, std::array{color, height},
                                 [](const auto& maps) { return with_alpha_of(maps[0], maps[1].red); });
        textures.parts[first + normal_part] =
            combined_part<Pixel>(normal.name, std::array{normal, orm},
                                 [](const auto& maps) { return with_alpha_of(maps[0], maps[1].green); });
    }
}

}  // namespace tafoni
