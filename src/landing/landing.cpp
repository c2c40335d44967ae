// Landing sites. A landing site is a flat `Terrain` that reads its heights and climate from a place on a
// planet, through a stereographic projection centred on that place.
#include <tafoni/landing/landing.h>

#include "landing/planet_sources.h"
#include "platform/float_mode.h"
#include "terrain/world.h"

namespace tafoni {
namespace {

/// The lowest sea level that terrain allows, which is below all the ground of a dry planet.
constexpr double dry_planet_sea_level = -20000;

TerrainMethod terrain_method_of(PlanetMethod method) {
    switch (method) {
        case PlanetMethod::fractal:
            return TerrainMethod::fractal;
        case PlanetMethod::classic:
            return TerrainMethod::classic;
        case PlanetMethod::eroded:
            break;
    }
    return TerrainMethod::eroded;
}

}  // namespace

Terrain landing_site(const Planet& planet, const LatLon& place, std::size_t cache_bytes) {
    const StandardFloatMode mode;
    const landing::StereographicPlane plane(planet, place);
    const TerrainParams params = {
        .seed = planet.params().seed,
        .method = terrain_method_of(planet.params().method),
        .sea_level = planet.world().base->scale.has_sea() ? 0 : dry_planet_sea_level,
        .soil = planet.params().soil,
        .snow_line = planet.params().snow_line};
    return {std::in_place,
            std::make_shared<Terrain::World>(
                params, std::make_unique<landing::LandingHeightSource>(plane, terrain::LatticeLevels(params)),
                std::make_unique<landing::LandingClimate>(plane), cache_bytes)};
}

// A window is a regular grid of samples. By default it is centred on the site, at X = Z = 0.
Window choose_site_window(const Terrain& site, const WindowParams& requested) {
    const StandardFloatMode mode;
    WindowParams placed = requested;
    placed.origin = requested.origin.value_or(glm::dvec2(0));
    Window window = site.choose_window(placed);
    if (!requested.origin)
        window.origin = glm::dvec2(1 - window.width, 1 - window.height) * (window.spacing / 2);
    return window;
}

Projection site_projection(const Planet& planet, const LatLon& place, const Window& window) {
    const StandardFloatMode mode;
    terrain::check_window(window);
    // The direction from the planet's centre to each sample, moved by `offset` samples.
    const auto directions = [plane = landing::StereographicPlane(planet, place), window](
                                int column, int row, const glm::dvec2& offset, GridView<glm::dvec3> out) {
        for (int j = 0; j < out.height; ++j) {
            for (int i = 0; i < out.width; ++i)
                out(i, j) = plane.direction(window.origin +
                                            (glm::dvec2(column + i, row + j) + offset) * window.spacing);
        }
    };
    return {window.width,
            window.height,
            {window.origin, window.spacing},
            window.spacing / planet.params().radius,
            directions};
}

}  // namespace tafoni
