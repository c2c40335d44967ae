#include <tafoni/landing/landing.h>

#include "core/parameter_tools.h"
#include "recipe/planet_products.h"
#include "recipe/window_layers.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

/// Metres around a landing place that should be stony.
constexpr double stony_radius = 50;

/// A window's perspective has a blue sky and haze.
void take_air_from(Layer& perspective) {
    perspective.make = [make = std::get<LayerMaker<Shot>>(perspective.make)](Request request) {
        Shot shot = make(request);
        shot.sky = Sky::space;
        shot.haze_distance = 0;
        return shot;
    };
}

}  // namespace

LatLon landing_place(const Planet& planet, const LandingParams& landing,
                     const std::optional<Scatter>& scatter, const Context& context) {
    if (landing.at) return {landing.at->x, landing.at->y};
    if (!scatter) return planet.scenic_place();
    const LatLon stony =
        lat_lon_of(scatter->stony_place(direction_of(planet.scenic_place()), stony_radius, context));
    const auto rounded = [](double degrees) { return std::floor(degrees * 1e5 + 0.5) / 1e5; };
    return {rounded(stony.latitude), rounded(stony.longitude)};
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
                         settled_window(landing.window, window, heights, measuring)};
        return Parameters(saved);
    };
    Product product = {with_climate(std::move(layers), planet, site_projection(planet, place, window)),
                       outcome, settled};
    if (glimpse_of(site, window, context).high < site.params().sea_level) {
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
