#include "recipe/planet_entry.h"

#include <tafoni/landing/landing.h>
#include <tafoni/recipe/planet_recipe.h>

#include "core/fail.h"
#include "core/work.h"
#include "recipe/window_layers.h"

#include <fmt/core.h>

#include <algorithm>

namespace tafoni {
namespace {

using Request = const LayerRequest&;

/// What each thread works in, beside the planet.
constexpr double thread_bytes = 48 << 20;
/// Metres around a landing place that should be stony.
constexpr double stony_radius = 50;
constexpr int most_overview_pixels = 4096;
/// Enough to measure the ocean's share to a thousandth, and to tell whether a site holds land.
constexpr int glimpse_pixels = 720;
constexpr std::size_t glimpse_samples = std::size_t{33} * 33;

const std::vector<LayerInfo> layer_infos = {
    {"height", "Ground height in metres", "height.tif"},
    {"water", "Surface of sea, lake or river; NaN where dry", "water.tif"},
    {"flow", "Area drained, in square metres at 1000 mm of rain"},
    {"rivers", "Of a landing site: lines that run downstream, as GeoJSON"},
    {"temperature", "The year's mean, in degrees Celsius", "temperature.tif"},
    {"rainfall", "Millimetres a year", "rainfall.tif"},
    {"biome", "Biome numbers, with a legend beside them", "biome.png"},
    {"koppen", "0 for sea, and 1 to 5 for the Koppen classes A to E", "koppen.png"},
    {"weights", "Red rock, green plants, blue soil, alpha snow"},
    {"color", "Natural colours, unshaded", "color.png"},
    {"normal", "Normal map: red east, green north, blue up", "normal.png"},
    {"mesh", "The textured globe, or a site's ground, water and stones", "mesh.glb"},
    {"scatter", "Of a landing site: each stone's shape, place and id", "scatter.csv"},
    {"prototypes", "Of a landing site: the shapes that its stones share"},
    {"preview", "Both sides of the globe, or a site from above", "preview.png"},
    {"overview", "Of the globe: a shaded map"},
    {"perspective", "Of a landing site: a ray-traced picture from the side"}};

/// Adds the layers that only planets have, and puts all in the catalogue's order.
std::vector<Layer> completed(std::vector<Layer> layers, const Planet& planet, const Projection& map) {
    layers.push_back({"temperature", [=](Request) { return temperature_raster(planet, map); }});
    layers.push_back({"rainfall", [=](Request) { return rainfall_raster(planet, map); }});
    layers.push_back({"koppen", [=](Request) { return koppen_map(planet, map); }});
    std::ranges::sort(layers, {}, [](const Layer& layer) {
        return std::ranges::find(layer_infos, layer.name, &LayerInfo::name);
    });
    return layers;
}

Scene capped_globe(const Planet& planet, GlobeParams globe, Request request) {
    const int wanted = globe.subdivisions;
    while (request.vertex_cap && sphere_vertices(globe.subdivisions) > *request.vertex_cap)
        --globe.subdivisions;
    if (globe.subdivisions != wanted)
        request.remark(
            fmt::format("The mesh is reduced to {} subdivisions. For all {}, name it: -o globe.glb.",
                        globe.subdivisions, wanted));
    return globe_scene(planet, globe, request.wants_textures, request.context);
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
    return {{"height", [=](Request) { return heights; }},
            {"water", water},
            {"flow", flow},
            refused<LineSet>("rivers", needs_site),
            {"biome", [=](Request) { return biome_map(planet, map); }},
            {"weights", [=](Request) { return weights_raster(planet, map); }},
            {"color", [=](Request) { return color_raster(planet, map); }},
            {"normal", [=](Request) { return normal_raster(planet, map, globe.bump); }},
            {"mesh", [=](Request request) { return capped_globe(planet, globe, request); }},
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
    const auto settled = [recipe, heights](const Context& context) {
        PlanetRecipe saved = recipe;
        saved.landing.window.output_range = value_range(heights, context);
        return Parameters(saved);
    };
    return {completed(globe_layers(planet, globe, map, heights), planet, map), outcome, settled};
}

/// With stones, a scenic place is moved to where they lie thick, whatever the window.
LatLon landing_place(const Planet& planet, const LandingParams& landing,
                     const std::optional<Scatter>& scatter, const Context& context) {
    if (landing.at) return {landing.at->x, landing.at->y};
    if (!scatter) return planet.scenic_place();
    const LatLon stony =
        lat_lon_of(scatter->stony_place(direction_of(planet.scenic_place()), stony_radius, context));
    const auto rounded = [](double degrees) { return std::floor(degrees * 1e5 + 0.5) / 1e5; };
    return {rounded(stony.latitude), rounded(stony.longitude)};
}

/// A window's perspective has a blue sky and haze.
void take_air_from(Layer& perspective) {
    perspective.make = [make = std::get<LayerMaker<Shot>>(perspective.make)](Request request) {
        Shot shot = make(request);
        shot.sky = Sky::space;
        shot.haze_distance = 0;
        return shot;
    };
}

Product site_product(const Planet& planet, const PlanetRecipe& recipe, const std::optional<Scatter>& scatter,
                     const Context& context) {
    const LandingParams& landing = recipe.landing;
    const LatLon place = landing_place(planet, landing, scatter, context);
    const Terrain site = landing_site(planet, place, 0);
    const Window window = choose_site_window(site, landing.window);
    const RasterSource<float> heights = with_range(height_raster(site, window), landing.window.output_range);
    std::optional<WindowStones> stones;
    if (scatter)
        stones.emplace(*scatter, std::bind_front(site_stones, *scatter, planet, place), site, window,
                       recipe.scatter.min_stone);
    std::vector<Layer> layers = window_layers(site, window, landing.window.max_error, heights, stones);
    if (!planet.params().air) take_air_from(*std::ranges::find(layers, "perspective", &Layer::name));
    layers.push_back(refused<ReliefMap>(
        "overview",
        "is a map of the whole globe. Leave out --at and the window's flags, or ask for 'preview'."));

    const auto outcome = [=](const Context& counting) {
        Outcome made = window_outcome(window, stones, counting);
        made.facts.insert(made.facts.begin(), {"at", std::vector{place.latitude, place.longitude}});
        return made;
    };
    const auto settled = [=](const Context& measuring) {
        PlanetRecipe saved = recipe;
        if (stones) saved.scatter.min_stone = stones->min_stone();
        saved.landing = {glm::dvec2(place.latitude, place.longitude),
                         {.samples = Extent<int>{window.width, window.height},
                          .spacing = window.spacing,
                          .origin = landing.window.origin,
                          .output_range = value_range(heights, measuring),
                          .max_error = landing.window.max_error}};
        return Parameters(saved);
    };
    Product product = {completed(std::move(layers), planet, site_projection(planet, place, window)), outcome,
                       settled};
    if (std::ranges::max(site.heights(coarsened(window, glimpse_samples), context).heights) <
        site.params().sea_level) {
        const LatLon scenic = planet.scenic_place();
        product.remarks.push_back(
            fmt::format("The site seems to be all sea. Try --at {},{}.", scenic.latitude, scenic.longitude));
    }
    const GlobeParams usual;
    const GlobeParams& globe = recipe.globe;
    if (globe.pixels != usual.pixels || globe.cubemap || globe.subdivisions != usual.subdivisions ||
        globe.exaggeration != usual.exaggeration || globe.bump || globe.facing)
        product.remarks.emplace_back(
            "The flags under Globe change nothing on a landing site. Its size is set by --samples, --spacing "
            "and --size.");
    return product;
}

void remark_on_world(const PlanetParams& params, std::vector<std::string>& remarks) {
    const PlanetParams usual;
    if (params.elevation.value && params.ocean != usual.ocean && params.air)
        remarks.emplace_back("The input has its own coasts, so --ocean changes nothing.");
    if (!params.elevation.value && params.elevation.options.range)
        remarks.emplace_back("There is no input, so --input-range changes nothing.");
    if (!params.air && !params.elevation.value && params.ocean > 0)
        remarks.emplace_back("Without air the sea is frozen. Give --ocean 0 for none.");
    if (params.method != PlanetMethod::eroded &&
        (params.erosion != usual.erosion || params.lakes != usual.lakes))
        remarks.emplace_back("Only --method eroded heeds --erosion and --lakes.");
}

Product make_planet(const Parameters& parameters, const Context& context) {
    const auto& recipe = parameters.as<PlanetRecipe>();
    const int threads = context.executor->concurrency();
    const double base_bytes = Planet::bytes_for(recipe.world);
    require_memory(context, base_bytes + threads * thread_bytes,
                   fmt::format("A planet with --threads {}", threads));
    const Planet planet(recipe.world, (context.memory_budget - static_cast<std::size_t>(base_bytes)) / 3,
                        context);
    const auto surface = std::make_shared<const Planet>(planet);
    std::vector<std::string> remarks;
    const std::optional<Scatter> scatter =
        scatter_of(recipe.scatter, recipe.world.seed, surface, context, remarks);
    Product product = recipe.landing.lands() ? site_product(planet, recipe, scatter, context)
                                             : globe_product(planet, recipe);
    product.remarks.insert(product.remarks.end(), remarks.begin(), remarks.end());
    remark_on_world(recipe.world, product.remarks);
    if (!recipe.landing.lands() && recipe.landing.window.max_error > 0)
        product.remarks.emplace_back(
            "--max-error is for a landing site. A globe's mesh is set by --subdivisions.");
    product.land = [=, landing = recipe.landing] {
        return Land{
            surface,
            direction_of(landing_place(planet, landing, scatter, quiet(context))) * planet.params().radius,
            planet.params().air, scatter};
    };
    return product;
}

}  // namespace

const Schema& LandingParams::schema() {
    static const Schema table = [] {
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
                                 .limits = {-360, 360}})}},
                     site});
    }();
    return table;
}

Generator planet_entry() {
    return {.name = "planet",
            .summary = "A globe, its maps, or a landing site",
            .examples = {{"-o out/", "an Earth-like world, from the seed alone"},
                         {"--preset moon --exaggeration 3 -o moon.glb", "a cratered globe"},
                         {"continents.png --pixels 4096 -o color=map.png",
                          "your own coasts, with mountains, rivers and climate"},
                         {"--at 22,42.4 --samples 2049 --spacing 8 -o site/", "the ground at one place"}},
            .main_input = "elevation",
            .layers = layer_infos,
            .defaults = Parameters(PlanetRecipe{}),
            .make = make_planet,
            .makes_window = [](const Parameters& parameters) {
                return parameters.as<PlanetRecipe>().landing.lands();
            }};
}

}  // namespace tafoni
