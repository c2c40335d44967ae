#include "product/level_layers.h"

#include "product/common_layers.h"
#include "terrain/lakes.h"
#include "terrain/rasters.h"
#include "terrain/rivers.h"

#include <array>

namespace tafoni {
namespace {

/// In the order of `GroundMask`.
constexpr auto mask_infos = std::to_array<LayerInfo>({
    {"slope", "Mask: degrees, from 0 to 90"},
    {"curvature", "Mask: dark in hollows, 0.5 on planes, light on crests"},
    {"occlusion", "Mask: the share of the sky's light that arrives"},
    {"sediment", "Mask: talus, fans, bars, beaches, dunes and valley floors"},
    {"wetness", "Mask: where water gathers in the ground"},
    {"shore", "Mask: metres to the water's edge, from -64 in it to 64"},
    {"streams", "Mask: gullies and rivers, brighter as they grow"},
    {"canopy", "Mask: the share under trees"},
});

Layer materials_layer(const terrain::WindowMaps& maps) {
    Layer layer = {"materials", [=](Request) { return terrain::dominant_material_map(maps); }};
    for (int i = 0; i < ground_material_count; ++i) {
        layer.parts.push_back({"materials_" + std::string(ground_material_names[i]), [=](Request) {
                                   return terrain::material_raster(maps, static_cast<GroundMaterial>(i));
                               }});
    }
    return layer;
}

}  // namespace

std::vector<LayerInfo> with_level_layer_infos(std::vector<LayerInfo> infos) {
    infos.insert(infos.end(), mask_infos.begin(), mask_infos.end());
    infos.insert(infos.end(),
                 {{"materials", "The main material; in a folder, a weight map for each of nine"},
                  {"textures", "The materials' tiling textures; in a folder, a PBR set for each"},
                  {"lake-mesh", "A light mesh for the sea, and one for each lake"},
                  {"river-mesh", "The rivers as one light mesh"},
                  {"splines", "Points along each river, road and ridge, with its width and depth"},
                  {"landmarks", "The number of the landmark at each sample, from 1, or 0"}});
    return infos;
}

std::vector<Layer> level_layers(const terrain::WindowMaps& maps, const SharedTextures& textures) {
    std::vector<Layer> layers;
    for (const LayerInfo& info : mask_infos) {
        const auto mask = static_cast<GroundMask>(layers.size());
        layers.push_back({.name = std::string(info.name),
                          .make = [=](Request) { return terrain::mask_raster(maps, mask); },
                          .extension = ".png"});
    }
    const Window& window = maps.window();
    const Lazy<std::vector<terrain::Reach>> reaches([maps](const Context& context) {
        return terrain::river_reaches(maps.terrain(), maps.window(), terrain::RiverSelection::water, context);
    });
    layers.push_back(materials_layer(maps));
    layers.back().extension = ".png";
    layers.insert(layers.end(),
                  {textures_layer(textures),
                   {"lake-mesh", [=](Request request) { return terrain::lake_scene(maps, request.context); }},
                   {"river-mesh",
                    [=](Request request) { return terrain::river_scene(window, reaches(request.context)); }},
                   {"splines",
                    [=](Request request) {
                        std::vector<terrain::Reach> lines = reaches(request.context);
                        std::ranges::move(terrain::dry_lines(maps.terrain(), window),
                                          std::back_inserter(lines));
                        return terrain::river_splines(window, lines);
                    }},
                   {.name = "landmarks",
                    .make = [=](Request) { return terrain::landmark_raster(maps); },
                    .extension = ".png"}});
    return layers;
}

std::vector<Layer> unavailable_level_layers(std::string_view reason) {
    std::vector<Layer> layers;
    layers.reserve(mask_infos.size());
    for (const LayerInfo& info : mask_infos)
        layers.push_back(unavailable_layer<RasterSource<float>>(std::string(info.name), reason));
    layers.insert(
        layers.end(),
        {unavailable_layer<CategoryMap>("materials", reason),
         unavailable_layer<TextureSet>("textures", reason), unavailable_layer<Scene>("lake-mesh", reason),
         unavailable_layer<Scene>("river-mesh", reason), unavailable_layer<Table>("splines", reason),
         unavailable_layer<RasterSource<float>>("landmarks", reason)});
    return layers;
}

}  // namespace tafoni
