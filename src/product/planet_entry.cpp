// The generator "planet". It exports either the whole globe, or a landing site: a rectangle of flat terrain
// at one place on it.
#include <tafoni/planet/layers.h>
#include <tafoni/recipe/planet_recipe.h>

#include <tafoni/landing/landing.h>

#include "core/describe.h"
#include "core/work.h"
#include "product/entries.h"
#include "product/land_shot.h"
#include "product/level_layers.h"
#include "product/planet_products.h"
#include "product/viewpoint.h"
#include "product/window_stones.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni {
namespace {

/// Each thread's working memory, beside the planet's own.
constexpr double planet_thread_bytes = 48 << 20;

const std::vector<LayerInfo> layer_infos =
    with_level_layer_infos({{"height", "Heightmap, in metres", "height.tif"},
                            {"water", "Surface of sea, lake or river; NaN where dry", "water.tif"},
                            {"flow", "Area drained, in square metres at 1000 mm of rain"},
                            {"rivers", "Of a landing site: lines that run downstream, as GeoJSON"},
                            {"temperature", "The year's mean, in degrees Celsius", "temperature.tif"},
                            {"rainfall", "Millimetres a year", "rainfall.tif"},
                            {"biome", "Biome numbers, with a legend beside them", "biome.png"},
                            {"koppen", "0 for sea, and 1 to 5 for the Koppen classes A to E", "koppen.png"},
                            {"weights", "Splat map: red rock, green plants, blue soil, alpha snow"},
                            {"color", "Natural colours, unshaded", "color.png"},
                            {"normal", "Normal map: red east, green north, blue up", "normal.png"},
                            {"mesh", "The textured globe, or a site's ground, water and stones", "mesh.glb"},
                            {"scatter", "Of a landing site: each stone's shape, place and id", "scatter.csv"},
                            {"prototypes", "Of a landing site: the shapes that its stones share"},
                            {"preview", "Both sides of the globe, or a site from above", "preview.png"},
                            {"overview", "Of the globe: a shaded map"},
                            {"perspective", "Of a landing site: a ray-traced picture from the air"},
                            {"eye", "Of a landing site: a ray-traced picture from standing height"}});

void remark_on_planet_params(const PlanetParams& params, std::vector<std::string>& remarks) {
    const PlanetParams defaults;
    if (params.elevation.value && params.ocean != defaults.ocean && params.air)
        remarks.emplace_back("The input has its own coasts, so --ocean changes nothing.");
    if (!params.elevation.value && params.elevation.options.range)
        remarks.emplace_back("There is no input, so --input-range changes nothing.");
    if (params.guide > 0 && (!params.elevation.value || params.elevation.value->is_mask()))
        remarks.emplace_back("There are no painted heights, so --guide changes nothing.");
    if (!params.air && !params.elevation.value && params.ocean > 0)
        remarks.emplace_back("Without air the sea is frozen. Give --ocean 0 for none.");
    if (params.method != PlanetMethod::eroded &&
        (params.erosion != defaults.erosion || params.lakes != defaults.lakes))
        remarks.emplace_back("Only --method eroded heeds --erosion and --lakes.");
}

/// The heights of `side` x `side` pixels, from the pixel `first`, of an equirectangular map `map_width` wide.
RasterSource<float> heights_in_map_square(const Planet& planet, int map_width, const glm::ivec2& first,
                                          int side) {
    Projection crop = equirectangular(map_width);
    crop.width = crop.height = side;
    crop.place.origin += glm::dvec2(first) * crop.place.spacing;
    crop.directions = [full_map_directions = crop.directions, first](
                          int column, int row, const glm::dvec2& nudge, GridView<glm::dvec3> out) {
        full_map_directions(first.x + column, first.y + row, nudge, out);
    };
    return height_raster(planet, crop);
}

SurfaceRecipe planet_surface_recipe(const Parameters& parameters) {
    const auto& recipe = parameters.as<PlanetRecipe>();
    return {Parameters(PlanetRecipe{.world = recipe.world, .scatter = recipe.scatter}),
            Parameters(recipe.world), Planet::bytes_for(recipe.world), !recipe.scatter.layers.empty(),
            recipe.landing.window.compress_tiles};
}

/// The whole planet, with its `place` under the camera, at the kind of place asked for, or in the middle of
/// the landing site.
Land planet_land(Land land, const Planet& planet, const Scenery& scenery, const LatLon& site,
                 const WindowParams& params) {
    const Terrain terrain = landing_site(planet, site, /*cache_bytes=*/0);
    const Window window = site_window(planet, terrain, params);
    const auto [low, high] = bounds_of(window);
    const std::optional<glm::dvec2> camera = camera_place(land.pictures);
    land.scenery = scenery.maker(terrain);
    land.point_at = site_points(planet, site);
    land.place = camera                              ? land.point_at(*camera)
                 : params.place == PlaceKind::scenic ? direction_of(site) * planet.params().radius
                                                     : land.point_at((low + high) / 2.0);
    return with_close_view(std::move(land), terrain, window, params.texture_pixels);
}

Product make_planet(const Parameters& parameters, const Context& context) {
    const auto& recipe = parameters.as<PlanetRecipe>();
    check_pictures(recipe.pictures);
    const int threads = context.executor->concurrency();
    const double base_bytes = Planet::bytes_for(recipe.world);
    require_memory(context, base_bytes + threads * planet_thread_bytes,
                   fmt::format("A planet with --threads {}", threads));
    // The tile cache gets a third of the memory that the planet's coarse global grid leaves.
    const Planet planet(recipe.world, (context.memory_budget - static_cast<std::size_t>(base_bytes)) / 3,
                        context);
    const auto surface = std::make_shared<const Planet>(planet);
    std::vector<std::string> remarks;
    const std::optional<Scatter> scatter =
        scatter_of(recipe.scatter, recipe.world.seed, surface, context, remarks);
    const Scenery scenery(recipe.scatter, recipe.world.seed, surface, recipe.world.air);
    Product product = recipe.landing.lands() ? site_product(surface, recipe, scatter, scenery, context)
                                             : globe_product(planet, recipe);
    // Put the layers in the order of `layer_infos`.
    std::ranges::sort(product.layers, {}, [](const Layer& layer) {
        return std::ranges::find(layer_infos, layer.name, &LayerInfo::name);
    });
    product.remarks.insert(product.remarks.end(), remarks.begin(), remarks.end());
    remark_on_planet_params(recipe.world, product.remarks);
    if (!recipe.landing.lands() && recipe.landing.window.max_error > 0)
        product.remarks.emplace_back(
            "--max-error is for a landing site. A globe's mesh is set by --subdivisions.");
    // The whole planet, for streaming and baking. It is lazy because the search for a landing place is slow.
    product.land = [=, landing = recipe.landing, pictures = recipe.pictures] {
        return planet_land({.surface = surface,
                            .has_air = planet.params().air,
                            .scatter = scatter,
                            .map_heights = std::bind_front(heights_in_map_square, planet),

                            .pictures = pictures},
                           planet, scenery, landing_place(planet, landing, scatter, quiet(context)),
                           landing.window);
    };
    return product;
}

}  // namespace

const Schema& LandingParams::schema() {
    static const Schema table = [] {
        // Reuse the parameters of a terrain's window, and reword the help that differs on a planet.
        Schema site = section(&LandingParams::window, "");
        for (Parameter& parameter : site.parameters) {
            if (parameter.name == "origin")
                parameter.help = "X,Z of the north-west sample; by default the window is centred on --at";
            if (parameter.name == "output-range")
                parameter.help = "Heights that 16-bit files span; by default the map's or window's";
        }
        return join({{{describe(&LandingParams::at,
                                {.name = "at",
                                 .help = "A landing site, which is then made in place of the globe",
                                 .unit = Unit::lat_lon,
                                 .limits = {-360, 360}}),
                       describe(&LandingParams::site_kind,
                                {.name = "site-kind",
                                 .help = "The kind of country to land in, where no --at is given",
                                 .choices = {"alpine", "desert", "coast"},
                                 .since = 2,
                                 .implied = "alpine"})}},
                     site});
    }();
    return table;
}

const Schema& PlanetRecipe::schema() {
    static const Schema table =
        join({section(&PlanetRecipe::world, "World"), section(&PlanetRecipe::globe, "Globe"),
              section(&PlanetRecipe::landing, "Landing site"), section(&PlanetRecipe::scatter, "Scatter"),
              section(&PlanetRecipe::pictures, "Pictures")});
    return table;
}

Generator planet_entry() {
    return {.name = "planet",
            .summary = "A globe, its maps, or a landing site",
            .examples = {{"-o out/", "an Earth-like world, from the seed alone"},
                         {"--preset moon --exaggeration 3 -o moon.glb", "a cratered globe"},
                         {"continents.png --sketch 64 --pixels 4096 -o color=map.png",
                          "your own coasts, with mountains, rivers and climate"},
                         {"--at 22,42.4 --samples 2049 --spacing 8 -o site/", "the ground at one place"}},
            .main_input = "elevation",
            .layers = layer_infos,
            .defaults = Parameters(PlanetRecipe{}),
            .make = with_common_remarks<make_planet>,
            .makes_window =
                [](const Parameters& parameters) { return parameters.as<PlanetRecipe>().landing.lands(); },
            .surface_recipe = planet_surface_recipe};
}

}  // namespace tafoni
