// The layers (named outputs) of a whole planet: its equirectangular or cube maps, and its textured sphere.
#include "core/fail.h"
#include "planet/globe_scene.h"
#include "planet/map_pass.h"
#include "product/kept_raster.h"
#include "product/level_layers.h"
#include "product/planet_products.h"
#include "product/window_layers.h"

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

constexpr int max_overview_pixels = 4096;
/// The width of the map on which the ocean's area is measured. It is enough for three decimal places.
constexpr int ocean_map_pixels = 720;

/// The globe's mesh, with fewer subdivisions if the request caps its vertices.
Scene capped_globe(const Planet& planet, GlobeParams globe, const planet::GlobeTextures& textures,
                   Request request) {
    const int wanted = globe.subdivisions;
    while (request.vertex_cap && sphere_vertices(globe.subdivisions) > *request.vertex_cap)
        --globe.subdivisions;
    if (globe.subdivisions != wanted)
        request.remark(
            fmt::format("The mesh is reduced to {} subdivisions. For all {}, name it: -o globe.glb.",
                        globe.subdivisions, wanted));
    const Context& context = request.context;
    if (!request.wants_textures) {
        return {{{"planet", std::make_shared<Mesh>(globe_mesh(planet, globe, context)),
                  std::make_shared<Material>(Material{.name = "planet"})}}};
    }
    return planet::textured_globe(planet, globe, textures, context);
}

/// A thumbnail is made at twice its size, so that shrinking smooths its coasts.
GlobeParams pictured_globe(GlobeParams globe, Request request) {
    if (request.thumbnail_side) globe.pixels = std::min(globe.pixels, 2 * *request.thumbnail_side);
    return globe;
}

ReliefMap overview_of(const Planet& planet, const GlobeParams& globe, Request request) {
    const int pixels = std::min(pictured_globe(globe, request).pixels, max_overview_pixels);
    ReliefMap map = relief_map(planet, equirectangular(pixels), request.context);
    map.is_whole_planet = true;
    return map;
}

/// Has each map among `layers` read from `pass`, together with the other maps that are wanted.
std::vector<Layer> sharing(const planet::MapPass& pass, std::vector<Layer> layers) {
    for (Layer& layer : layers) {
        if (!layer.refusal.empty()) continue;
        std::visit(
            [&]<class T>(LayerMaker<T>& make) {
                if constexpr (std::is_same_v<T, CategoryMap>) {
                    make = [pass, alone = make, name = layer.name](Request request) {
                        CategoryMap map = alone(request);
                        map.indices = pass.shared(map.indices, name, request.wanted_layers);
                        return map;
                    };
                } else if constexpr (std::is_same_v<T, RasterSource<float>> ||
                                     std::is_same_v<T, RasterSource<Pixel>>) {
                    make = [pass, alone = make, name = layer.name](Request request) {
                        return pass.shared(alone(request), name, request.wanted_layers);
                    };
                }
            },
            layer.make);
    }
    return layers;
}

/// The mesh's textures, when they are the maps of `pass`.
planet::GlobeTextures shared_textures(const planet::MapPass& pass, const planet::GlobeTextures& alone,
                                      Request request) {
    std::vector<std::string> wanted = request.wanted_layers;
    wanted.insert(wanted.end(), {"color", "normal", "orm"});
    return {pass.shared(alone.color, "color", wanted), pass.shared(alone.normal, "normal", wanted),
            pass.shared(alone.orm, "orm", wanted)};
}

std::vector<Layer> globe_layers(const Planet& planet, const GlobeParams& globe, const Projection& map,
                                const RasterSource<float>& heights) {
    constexpr std::string_view needs_site = "is a layer of a landing site. Give --at LAT,LON.";
    const auto water = [=](Request) {
        RasterSource<float> surface = water_raster(planet, map);
        // Use the heightmap's range, so that 16-bit files of the two can be compared.
        surface.range = heights.range;
        return surface;
    };
    const auto flow = [=](Request request) {
        if (planet.params().method != PlanetMethod::eroded)
            request.remark("Only --method eroded drains, so 'flow' is empty.");
        return flow_raster(planet, map);
    };
    RasterSource<Pixel> color = kept_raster(color_raster(planet, map));
    RasterSource<Pixel> normal = kept_raster(normal_raster(planet, map, globe.bump));
    // The mesh shares the maps unless its textures have other pixels.
    planet::GlobeTextures textures = planet::globe_textures(planet, globe);
    const bool shares_maps = !globe.cubemap && textures.color.width == color.width;
    if (shares_maps) textures.color = color, textures.normal = normal;
    const planet::MapPass pass(planet, map, globe.bump);
    const auto mesh = [=](Request request) {
        return capped_globe(planet, globe, shares_maps ? shared_textures(pass, textures, request) : textures,
                            request);
    };
    std::vector<Layer> layers = {
        {"height", [=](Request) { return heights; }},
        {"water", water},
        {"flow", flow},
        unavailable_layer<LineSet>("rivers", needs_site),
        {"biome", [=](Request) { return biome_map(planet, map); }},
        {"weights", [=](Request) { return weights_raster(planet, map); }},
        {"color", [=](Request) { return color; }},
        {"normal", [=](Request) { return normal; }},
        {"mesh", mesh},
        {"preview",
         [=](Request request) {
             return globe_view(planet, pictured_globe(globe, request), request.context);
         }},
        {"overview", [=](Request request) { return overview_of(planet, globe, request); }},
        unavailable_layer<Placements>("scatter", needs_site),
        unavailable_layer<Scene>("prototypes", needs_site),
        unavailable_layer<Shot>("perspective", needs_site),
        unavailable_layer<Shot>("eye", needs_site)};
    std::ranges::move(unavailable_level_layers(needs_site), std::back_inserter(layers));
    return sharing(pass, with_climate_layers(std::move(layers), planet, map));
}

/// The fraction of the area whose water level is 0, rounded to a thousandth.
double ocean_fraction(const Planet& planet, const Context& context) {
    const Projection map = equirectangular(ocean_map_pixels);
    const Grid<float> water = read_whole(water_raster(planet, map), context);
    double sea_area = 0;
    double total_area = 0;
    for (int row = 0; row < map.height; ++row) {
        // cos(latitude), which weights the row by its area.
        const double row_weight = direction_of({90 - (row + 0.5) * map.place.spacing, 0}).z;
        sea_area += row_weight * static_cast<double>(std::ranges::count(water.row(row), 0.0F));
        total_area += row_weight * map.width;
    }
    return std::floor(1000 * sea_area / total_area + 0.5) / 1000;
}

}  // namespace

std::vector<Layer> with_climate_layers(std::vector<Layer> layers, const Planet& planet,
                                       const Projection& map) {
    layers.push_back({"temperature", [=](Request) { return temperature_raster(planet, map); }});
    layers.push_back({"rainfall", [=](Request) { return rainfall_raster(planet, map); }});
    layers.push_back({"koppen", [=](Request) { return koppen_map(planet, map); }});
    return layers;
}

Product globe_product(const Planet& planet, const PlanetRecipe& recipe) {
    const GlobeParams& globe = recipe.globe;
    if (globe.pixels % (globe.cubemap ? 4 : 2) != 0) {
        fail(ErrorKind::bad_value, "--pixels {} cannot be split into {}. Give {}.", globe.pixels,
             globe.cubemap ? "four faces" : "two halves", (globe.pixels + 3) / 4 * 4);
    }
    // Called only to throw if the coordinates are out of range.
    if (globe.facing) direction_of({globe.facing->x, globe.facing->y});
    const Projection map = globe.cubemap ? cube_faces(globe.pixels / 4) : equirectangular(globe.pixels);
    const RasterSource<float> heights =
        with_output_range(height_raster(planet, map), recipe.landing.window.output_range);
    const auto outcome = [=](const Context& context) {
        const LatLon scenic = planet.scenic_place(recipe.landing.site_kind);
        return Outcome{
            {{"pixels", std::vector<double>{static_cast<double>(map.width), static_cast<double>(map.height)}},
             {"spacing", map.pitch * planet.params().radius},
             {"ocean", ocean_fraction(planet, context)},
             {"scenic", std::vector{scenic.latitude, scenic.longitude}}}};
    };
    // The 16-bit height range is not saved, since a landing site made from this recipe needs one of its own.
    const auto parameters_to_save = [recipe](const Context& /*context*/) { return Parameters(recipe); };
    return {globe_layers(planet, globe, map, heights), outcome, parameters_to_save};
}

}  // namespace tafoni
