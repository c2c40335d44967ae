#include "core/fail.h"
#include "planet/globe_scene.h"
#include "recipe/kept_picture.h"
#include "recipe/planet_products.h"
#include "recipe/window_layers.h"

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

constexpr int most_overview_pixels = 4096;
/// Enough to measure the ocean's share to a thousandth.
constexpr int glimpse_pixels = 720;

Scene capped_globe(const Planet& planet, GlobeParams globe, const KeptPicture& color,
                   const KeptPicture& normal, Request request) {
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
    if (globe.cubemap) return globe_scene(planet, globe, context);
    return planet::scene_with(color.whole(context), normal.whole(context), planet, globe, context);
}

std::vector<Layer> globe_layers(const Planet& planet, const GlobeParams& globe, const Projection& map,
                                const RasterSource<float>& heights) {
    constexpr std::string_view needs_site = "is a layer of a landing site. Give --at LAT,LON.";
    const auto water = [=](Request) {
        RasterSource<float> surface = water_raster(planet, map);
        surface.range = heights.range;
        return surface;
    };
    const auto flow = [=](Request request) {
        if (planet.params().method != PlanetMethod::eroded)
            request.remark("Only --method eroded drains, so 'flow' is empty.");
        return flow_raster(planet, map);
    };
    const KeptPicture color(color_raster(planet, map));
    const KeptPicture normal(normal_raster(planet, map, globe.bump));
    return {{"height", [=](Request) { return heights; }},
            {"water", water},
            {"flow", flow},
            refused<LineSet>("rivers", needs_site),
            {"biome", [=](Request) { return biome_map(planet, map); }},
            {"weights", [=](Request) { return weights_raster(planet, map); }},
            {"color", [=](Request) { return color.raster(); }},
            {"normal", [=](Request) { return normal.raster(); }},
            {"mesh", [=](Request request) { return capped_globe(planet, globe, color, normal, request); }},
            {"preview", [=](Request request) { return globe_view(planet, globe, request.context); }},
            {"overview",
             [=](Request request) {
                 return relief_map(planet, equirectangular(std::min(globe.pixels, most_overview_pixels)),
                                   request.context);
             }},
            refused<Placements>("scatter", needs_site),
            refused<Scene>("prototypes", needs_site),
            refused<Shot>("perspective", needs_site)};
}

double ocean_share(const Planet& planet, const Context& context) {
    const Projection map = equirectangular(glimpse_pixels);
    const Grid<float> water = read_whole(water_raster(planet, map), context);
    double sea = 0;
    double all = 0;
    for (int row = 0; row < map.height; ++row) {
        const double width = direction_of({90 - (row + 0.5) * map.place.spacing, 0}).z;
        sea += width * static_cast<double>(std::ranges::count(water.row(row), 0.0F));
        all += width * map.width;
    }
    return std::floor(1000 * sea / all + 0.5) / 1000;
}

}  // namespace

std::vector<Layer> with_climate(std::vector<Layer> layers, const Planet& planet, const Projection& map) {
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
    if (globe.facing) direction_of({globe.facing->x, globe.facing->y});
    const Projection map = globe.cubemap ? cube_faces(globe.pixels / 4) : equirectangular(globe.pixels);
    const RasterSource<float> heights =
        with_range(height_raster(planet, map), recipe.landing.window.output_range);
    const auto outcome = [=](const Context& context) {
        const LatLon scenic = planet.scenic_place();
        return Outcome{
            {{"pixels", std::vector<double>{static_cast<double>(map.width), static_cast<double>(map.height)}},
             {"spacing", map.pitch * planet.params().radius},
             {"ocean", ocean_share(planet, context)},
             {"scenic", std::vector{scenic.latitude, scenic.longitude}}}};
    };
    // Its range stays open, since a site that is made from this recipe needs one of its own.
    const auto settled = [recipe](const Context& /*context*/) { return Parameters(recipe); };
    return {with_climate(globe_layers(planet, globe, map, heights), planet, map), outcome, settled};
}

}  // namespace tafoni
