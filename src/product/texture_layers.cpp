#include "product/texture_layers.h"

#include "product/common_layers.h"
#include "terrain/rasters.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tafoni {
namespace {

/// A height map spans this fraction of its tile's size, centred on 0.
constexpr double texture_height_span = 1.0 / 8;

constexpr auto all_materials = [] {
    std::array<GroundMaterial, ground_material_count> materials{};
    for (int i = 0; i < ground_material_count; ++i) materials[i] = static_cast<GroundMaterial>(i);
    return materials;
}();

std::string name_of_material(GroundMaterial material) {
    return std::string(ground_material_names[static_cast<int>(material)]);
}

RasterSource<float> texture_heights(const TextureSet& maps, GroundMaterial material) {
    const auto limit = static_cast<float>(texture_height_span / 2 * GroundTextures::tile_size(material));
    Grid<float> heights = maps.relief.heights;
    for (float& height : heights) height = std::clamp(height, -limit, limit);
    RasterSource<float> raster = raster_of(std::move(heights), maps.relief.place);
    raster.range = [limit](const Context& /*context*/) { return Range{-limit, limit}; };
    return raster;
}

void add_texture_parts(const SharedTextures& textures, GroundMaterial material, std::vector<Layer>& parts) {
    const auto add = [&](std::string_view map, auto raster_of_set) {
        parts.push_back(
            {fmt::format("textures/{}_{}", name_of_material(material), map), [=](Request request) {
                 textures->prepare(all_materials, request.context);
                 return raster_of_set(*textures->at(material, request.context));
             }});
    };
    add("color", [](const TextureSet& maps) { return raster_of(maps.color); });
    add("normal", [](const TextureSet& maps) { return raster_of(maps.normal); });
    add("orm", [](const TextureSet& maps) { return raster_of(packed_orm(maps)); });
    add("height", [material](const TextureSet& maps) { return texture_heights(maps, material); });
}

Table tile_sizes(Request /*request*/) {
    Table sizes;
    for (const GroundMaterial material : all_materials)
        sizes.columns.push_back(
            {name_of_material(material), std::vector{GroundTextures::tile_size(material)}});
    return sizes;
}

/// A corner of each set, three by three.
TextureSet texture_sampler(const GroundTextures& textures, const Context& context) {
    constexpr int across = 3;
    const int side = textures.pixels() / across;
    const Image blank(across * side, across * side);
    TextureSet sheet = {{{across * side, across * side}, {.spacing = 1}}, blank, blank, blank, blank};
    textures.prepare(all_materials, context);
    for (int i = 0; i < ground_material_count; ++i) {
        const std::shared_ptr<const TextureSet> maps = textures.at(all_materials[i], context);
        const auto cell_of = [&](auto& grid) {
            return grid.view().part(i % across * side, i / across * side, side, side);
        };
        for (const auto map :
             {&TextureSet::color, &TextureSet::normal, &TextureSet::occlusion, &TextureSet::roughness})
            copy(((*maps).*map).view(), cell_of(sheet.*map));
        // Heights are in pixels, since the sets' scales differ.
        for (int row = 0; row < side; ++row) {
            std::ranges::transform(
                maps->relief.heights.row(row).first(side), cell_of(sheet.relief.heights).row(row).begin(),
                [&](float height) { return static_cast<float>(height / maps->relief.place.spacing); });
        }
    }
    return sheet;
}

}  // namespace

Layer textures_layer(const SharedTextures& textures) {
    if (textures->pixels() == 0)
        return unavailable_layer<TextureSet>("textures", "needs --texture-pixels of at least 64.");
    Layer layer = {"textures",
                   [textures](Request request) { return texture_sampler(*textures, request.context); }};
    for (const GroundMaterial material : all_materials) add_texture_parts(textures, material, layer.parts);
    layer.parts.push_back({.name = "textures/tile_sizes", .make = tile_sizes, .extension = ".csv"});
    return layer;
}

std::vector<GroundTexture> paint_all(const GroundTextures& textures, const Context& context) {
    textures.prepare(all_materials, context);
    std::vector<GroundTexture> painted(all_materials.size());
    std::ranges::transform(all_materials, painted.begin(), [&](GroundMaterial material) {
        return GroundTexture{textures.at(material, context), GroundTextures::tile_size(material)};
    });
    return painted;
}

Splat splat_of(const terrain::WindowMaps& maps, const GroundTextures& textures, const Context& context) {
    const Grid<float> dominant = read_whole(terrain::dominant_material_map(maps).indices, context);
    Splat splat = {{dominant.width(), dominant.height()}, std::vector<Splat::Tiling>(ground_material_count)};
    std::ranges::transform(dominant, splat.indices.begin(),
                           [](float index) { return static_cast<std::uint8_t>(index); });
    std::vector<GroundMaterial> present;
    std::ranges::copy_if(all_materials, std::back_inserter(present), [&](GroundMaterial material) {
        return std::ranges::find(splat.indices, static_cast<int>(material)) != splat.indices.end();
    });
    textures.prepare(present, context);
    for (const GroundMaterial material : present) {
        const std::shared_ptr<const TextureSet> set = textures.at(material, context);
        splat.tilings[static_cast<int>(material)] = {{.name = name_of_material(material),
                                                      .albedo = {set, &set->color},
                                                      .normal = {set, &set->normal},
                                                      .orm = std::make_shared<const Image>(packed_orm(*set))},
                                                     GroundTextures::tile_size(material)};
    }
    return splat;
}

}  // namespace tafoni
