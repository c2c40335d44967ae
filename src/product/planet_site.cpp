// The layers (named outputs) of a landing site: a rectangle of flat terrain at one place on a planet.
#include <tafoni/landing/landing.h>

#include "core/parameter_tools.h"
#include "planet/planet_land.h"
#include "product/planet_products.h"
#include "product/window_layers.h"
#include "terrain/places.h"
#include "terrain/rasters.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

/// An automatic landing place should have stones for this many metres around.
constexpr double stony_radius = 50;

/// A coast is sought that fills the window well, or this many metres in its middle.
constexpr double shore_window_side = 1000;

/// A site's map is stretched far from its middle, so a place is sought only so near.
double place_reach_on(const Planet& planet) {
    return planet.params().radius / 32;
}

/// Five decimal places, about a metre on Earth, keep the coordinates short in reports and recipes.
LatLon rounded_lat_lon(const glm::dvec3& direction) {
    const auto rounded = [](double degrees) { return std::floor(degrees * 1e5 + 0.5) / 1e5; };
    const LatLon exact = lat_lon_of(direction);
    return {rounded(exact.latitude), rounded(exact.longitude)};
}

LatLon coast_near(const Planet& planet, const LatLon& place, const WindowParams& requested) {
    const Terrain site = landing_site(planet, place, /*cache_bytes=*/0);
    const Window whole = choose_site_window(site, requested);
    const double side = std::min(std::max(whole.width, whole.height) * whole.spacing, shore_window_side);
    const Window window = {{0, 0}, side / 2, 3, 3};
    const glm::dvec2 corner = terrain::place_origin(site, window, PlaceKind::coast, place_reach_on(planet));
    return rounded_lat_lon(site_points(planet, place)(corner + window.spacing));
}

}  // namespace

LatLon landing_place(const Planet& planet, const LandingParams& landing,
                     const std::optional<Scatter>& scatter, const Context& context) {
    if (landing.at) return {landing.at->x, landing.at->y};
    const LatLon scenic = planet.scenic_place(landing.site_kind);
    if (landing.site_kind == SiteKind::coast) return coast_near(planet, scenic, landing.window);
    return scatter ? rounded_lat_lon(scatter->stony_place(direction_of(scenic), stony_radius, context))
                   : scenic;
}

Window site_window(const Planet& planet, const Terrain& site, const WindowParams& params) {
    Window window = choose_site_window(site, params);
    if (params.place != PlaceKind::scenic && !params.origin)
        window.origin = terrain::place_origin(site, window, params.place, place_reach_on(planet));
    return window;
}

std::function<glm::dvec3(const glm::dvec2& place)> site_points(const Planet& planet, const LatLon& site) {
    return std::bind_front(&terrain::Chart::point, planet::chart_at(site, planet.params().radius));
}

Product site_product(const std::shared_ptr<const Planet>& surface, const PlanetRecipe& recipe,
                     const std::optional<Scatter>& scatter, Scenery scenery, const Context& context) {
    const Planet& planet = *surface;
    const LandingParams& landing = recipe.landing;
    const LatLon place = landing_place(planet, landing, scatter, context);
    // Project the planet around that place onto a plane. The window is the grid of samples to export from it.
    const Terrain site = landing_site(planet, place, /*cache_bytes=*/0);
    const Window window = site_window(planet, site, landing.window);
    const terrain::WindowMaps maps(site, window, terrain::Retention::if_it_fits);
    const RasterSource<float> heights =
        with_output_range(terrain::height_raster(maps), landing.window.output_range);
    std::optional<WindowStones> stones;
    if (scatter)
        stones.emplace(*scatter, std::bind_front(site_stones, *scatter, planet, place), site, window,
                       recipe.scatter);
    // A site that reaches far round a small planet cannot hold plants.
    if (std::max(window.width, window.height) * window.spacing < planet.params().radius / 2)
        scenery = scenery.in_window(site, window, [=](const Scatter& plants) {
            return std::bind_front(site_stones, plants, planet, place);
        });
    Land land = {.surface = surface,
                 .has_air = planet.params().air,
                 .scatter = scatter,
                 .scenery = scenery.maker(site),
                 .pictures = recipe.pictures};
    land.point_at = site_points(planet, place);
    std::vector<Layer> layers =
        window_layers(maps, landing.window, heights, stones, {land, scenery}, context);
    layers.push_back(unavailable_layer<ReliefMap>(
        "overview",
        "is a map of the whole globe. Leave out --at and the window's flags, or ask for 'preview'."));

    const std::vector<LandmarkReport> landmarks = site.landmark_reports(window, context);
    const auto outcome = [=](const Context& report_context) {
        Outcome made = window_outcome(window, stones, landmarks, report_context);
        made.facts.insert(made.facts.begin(), {"at", std::vector{place.latitude, place.longitude}});
        return made;
    };
    // The parameters to save, with the automatic place, window and smallest stone written in.
    const auto parameters_to_save = [=](const Context& save_context) {
        PlanetRecipe saved = recipe;
        if (stones) saved.scatter.min_stone = stones->min_stone();
        saved.landing = {glm::dvec2(place.latitude, place.longitude),
                         window_to_save(landing.window, window, heights, save_context), landing.site_kind};
        if (landing.window.place != PlaceKind::scenic) saved.landing.window.origin = window.origin;
        return Parameters(saved);
    };
    Product product = {with_climate_layers(std::move(layers), planet, site_projection(planet, place, window)),
                       outcome, parameters_to_save, warnings_of(landmarks, recipe.world.landmarks.size())};
    if (coarse_height_range(site, window, context).high < site.params().sea_level) {
        const LatLon scenic = planet.scenic_place();
        product.remarks.push_back(
            fmt::format("The site seems to be all sea. Try --at {},{}.", scenic.latitude, scenic.longitude));
    }
    if (!is_default(recipe.globe))
        product.remarks.emplace_back(
            "The flags under Globe change nothing on a landing site. Its size is set by --samples, --spacing "
            "and --size.");
    return product;
}

}  // namespace tafoni
