#include <tafoni/landing/landing.h>

#include "core/float_mode.h"
#include "landing/site_ground.h"
#include "terrain/world.h"

namespace tafoni {
namespace {

/// The lowest that terrain allows, which is below any ground that a dry planet has.
constexpr double no_sea = -20000;

TerrainMethod method_of(PlanetMethod method) {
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
    const landing::SitePlane plane(planet, place);
    const TerrainParams params = {.seed = planet.params().seed,
                                  .method = method_of(planet.params().method),
                                  .sea_level = planet.world().base->scale.has_sea() ? 0 : no_sea};
    return {std::in_place, std::make_shared<Terrain::World>(
                               params, std::make_unique<landing::SiteGround>(plane, terrain::Lattice(params)),
                               std::make_unique<landing::SiteClimate>(plane), cache_bytes)};
}

Window choose_site_window(const Terrain& site, const WindowParams& wish) {
    const StandardFloatMode mode;
    WindowParams placed = wish;
    placed.origin = wish.origin.value_or(glm::dvec2(0));
    Window window = site.choose_window(placed);
    if (!wish.origin) window.origin = glm::dvec2(1 - window.width, 1 - window.height) * (window.spacing / 2);
    return window;
}

Projection site_projection(const Planet& planet, const LatLon& place, const Window& window) {
    const StandardFloatMode mode;
    terrain::check_window(window);
    const auto directions = [plane = landing::SitePlane(planet, place), window](
                                int column, int row, const glm::dvec2& nudge, GridView<glm::dvec3> out) {
        for (int j = 0; j < out.height; ++j) {
            for (int i = 0; i < out.width; ++i)
                out(i, j) = plane.direction(window.origin +
                                            (glm::dvec2(column + i, row + j) + nudge) * window.spacing);
        }
    };
    return {window.width,
            window.height,
            {window.origin, window.spacing},
            window.spacing / planet.params().radius,
            directions};
}

}  // namespace tafoni
