#include <tafoni/planet/planet.h>

#include "core/fail.h"
#include "core/float_mode.h"
#include "planet/directions.h"
#include "planet/samples.h"

#include <glm/geometric.hpp>

namespace tafoni {
namespace {

/// Eroded land takes all but one of so many parts of the cache, and leaves that to tiles.
constexpr std::size_t tile_cache_parts = 8;

/// For each vertex of the base, while it is built.
constexpr double eroded_bytes = 120;
constexpr double displaced_bytes = 60;

glm::vec3 normal_at(const glm::dvec3& direction, const glm::vec2& slope) {
    return glm::normalize(planet::frame_at(direction) * glm::dvec3(-slope, 1));
}

}  // namespace

Planet::World::World(std::shared_ptr<const planet::Base> shared_base, std::size_t cache_bytes)
    : base(std::move(shared_base)),
      ground(*base, cache_bytes - cache_bytes / tile_cache_parts),
      tiles(base->erosion ? cache_bytes / tile_cache_parts : cache_bytes) {}

double Planet::bytes_for(const PlanetParams& params) {
    const std::size_t map_bytes =
        params.elevation.value ? sizeof(float) * params.elevation.value->heights.size() : 0;
    return static_cast<double>(map_bytes) +
           planet::Numbering(planet::base_level).size() *
               (params.method == PlanetMethod::eroded ? eroded_bytes : displaced_bytes);
}

Planet::Planet(const PlanetParams& params, std::size_t cache_bytes, const Context& context) {
    const StandardFloatMode mode;
    world_ = std::make_shared<World>(std::make_shared<planet::Base>(params, context), cache_bytes);
}

Planet Planet::with_cache(std::size_t cache_bytes) const {
    const StandardFloatMode mode;
    return {std::in_place, std::make_shared<World>(world_->base, cache_bytes)};
}

const PlanetParams& Planet::params() const {
    return world_->base->params;
}

int Planet::finest_level() const {
    return world_->base->scale.finest_level() - planet::base_level;
}

double Planet::spacing(int level) const {
    const StandardFloatMode mode;
    return world_->base->scale.spacing(patch_key({level, 0, 0}).subdivisions);
}

SurfacePoint Planet::sample(const glm::dvec3& position, double spacing) const {
    const StandardFloatMode mode;
    planet::check_spacing(spacing);
    if (const double length = glm::length(position); !(length > 1e-100 && length < 1e100)) {
        fail(ErrorKind::bad_value,
             "{}, {}, {} lies in no direction. Give a position away from the planet's centre.", position.x,
             position.y, position.z);
    }
    const planet::Samples samples(*world_, {position}, spacing);
    return {samples.heights()[0], normal_at(position, samples.slopes()[0])};
}

Grid<Habitat> Planet::survey(const SurveyGrid& grid) const {
    const StandardFloatMode mode;
    planet::check_spacing(grid.spacing);
    Grid<Habitat> found(grid.side, grid.side);
    std::vector<glm::dvec3> directions;
    directions.reserve(found.size());
    for (int row = 0; row < grid.side; ++row) {
        for (int column = 0; column < grid.side; ++column)
            directions.push_back(glm::normalize(grid.place(column, row)));
    }
    const planet::Samples samples(*world_, std::move(directions), grid.spacing);
    const std::vector<relief::Site> sites = samples.sites();
    const std::vector<glm::vec2> slopes = samples.slopes();
    for (std::size_t i = 0; i < found.size(); ++i) {
        found.data()[i] = relief::habitat_of(sites[i]);
        found.data()[i].ground = {samples.heights()[i], normal_at(samples.directions()[i], slopes[i])};
    }
    return found;
}

std::vector<std::string> Planet::biomes() const {
    return relief::biome_names();
}

PlanetPoint Planet::at(const LatLon& place, double spacing) const {
    const StandardFloatMode mode;
    planet::check_spacing(spacing);
    const glm::dvec3 direction = direction_of(place);
    const planet::Samples samples(*world_, {direction}, spacing);
    const planet::Weather weather = samples.weather()[0];
    return {.height = samples.heights()[0],
            .normal = normal_at(direction, samples.slopes()[0]),
            .water = samples.water()[0].surface,
            .temperature = mean_temperature(weather),
            .rainfall = yearly_rainfall(weather),
            .biome = relief::biome_legend()[static_cast<std::size_t>(biome_of(samples.sites()[0]))].name,
            .koppen = planet::koppen_legend()[static_cast<std::size_t>(samples.koppen()[0])].name};
}

}  // namespace tafoni
