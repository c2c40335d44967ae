// Landing sites. A landing site is a flat `Terrain` that reads its heights and climate from a place on a
// planet, through a stereographic projection centred on that place.
#include <tafoni/landing/landing.h>

#include "planet/planet_land.h"
#include "planet/site_source.h"
#include "platform/float_mode.h"
#include "terrain/world.h"

namespace tafoni {
namespace {

/// The planet's climate at each sample of a block (a rectangle of the sampler's grid).
class LandingClimate final : public terrain::ClimateSource {
public:
    LandingClimate(Planet planet, const terrain::Chart& chart) : planet_(std::move(planet)), chart_(chart) {}

    [[nodiscard]] Grid<relief::LocalClimate> read(const terrain::WindowSampler& sampler, const Block& block,
                                                  GridView<const float> /*heights*/) const override {
        const planet::SurfaceSamples samples(
            planet_.world(),
            planet::directions_on(chart_, {block.width, block.height}, sampler.positions_in(block)),
            sampler.spacing());
        const std::vector<relief::LocalClimate> climates = samples.biome_climates();
        return Grid<relief::LocalClimate>(
            GridView<const relief::LocalClimate>{climates.data(), block.width, block.height});
    }

    [[nodiscard]] relief::LocalClimate typical() const override {
        // At the site's centre, and coarse enough to leave out the fine noise.
        constexpr double spacing = 1024;
        return planet::SurfaceSamples(*planet_.world().natural, {chart_.direction({0, 0})}, spacing)
            .biome_climates()
            .front();
    }

private:
    Planet planet_;
    terrain::Chart chart_;
};

}  // namespace

Terrain landing_site(const Planet& planet, const LatLon& place, std::size_t cache_bytes) {
    const StandardFloatMode mode;
    const Planet::World& world = planet.world();
    const terrain::Chart chart = planet::chart_at(place, planet.params().radius);
    return {std::in_place, std::make_shared<Terrain::World>(
                               planet::terrain_style(*world.base), world.landmarks->land().source_on(chart),
                               std::make_shared<LandingClimate>(planet, chart),
                               terrain::LandmarkMap(world.landmarks, chart), cache_bytes)};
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
    const auto directions = [plane = planet::chart_at(place, planet.params().radius), window](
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
