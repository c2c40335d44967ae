#include "planet/planet_land.h"

#include "core/fail.h"
#include "planet/directions.h"
#include "planet/site_source.h"
#include "terrain/landmarks/landmark_checks.h"

namespace tafoni {
namespace planet {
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

class PlanetLand final : public terrain::NaturalLand {
public:
    // A dry planet has no water for ponds, and craters are hollows of its own.
    explicit PlanetLand(std::shared_ptr<const NaturalPlanet> natural)
        : NaturalLand(terrain_style(*natural->base),
                      natural->base->scale.has_sea() && natural->base->params.craters == 0),
          natural_(std::move(natural)) {}

    [[nodiscard]] terrain::Chart chart_around(const glm::dvec2& place) const override {
        return chart_at({place.x, place.y}, natural_->base->params.radius);
    }
    [[nodiscard]] glm::dvec3 point_at(const glm::dvec2& place) const override {
        return direction_of({place.x, place.y}) * natural_->base->params.radius;
    }
    [[nodiscard]] std::string place_text(const glm::dvec3& point) const override {
        const LatLon place = lat_lon_of(point);
        return fmt::format("{:.5f},{:.5f}", place.latitude, place.longitude);
    }
    [[nodiscard]] std::shared_ptr<const terrain::HeightSource> source_on(
        const terrain::Chart& chart) const override {
        return std::make_shared<const SiteSource>(natural_, chart, lattice);
    }

private:
    std::shared_ptr<const NaturalPlanet> natural_;
};

}  // namespace

terrain::Chart chart_at(const LatLon& place, double radius) {
    return {east_north_up(direction_of(place)), radius};
}

TerrainParams terrain_style(const PlanetBase& base) {
    const PlanetParams& params = base.params;
    return {.seed = params.seed,
            .method = terrain_method_of(params.method),
            .sea_level = base.scale.has_sea() ? 0 : dry_planet_sea_level,
            .roughness = params.roughness,
            .erosion = params.erosion,
            .soil = params.soil,
            .gullies = params.gullies,
            .crags = params.crags,
            .talus = params.talus,
            .meanders = params.meanders,
            .beaches = params.beaches,
            .snow_line = params.snow_line};
}

std::shared_ptr<const terrain::NaturalLand> land_of(std::shared_ptr<const NaturalPlanet> natural) {
    return std::make_shared<const PlanetLand>(std::move(natural));
}

void check_landmark_places(std::span<const Landmark> landmarks) {
    const auto is_past_pole = [](const glm::dvec2& place) { return std::abs(place.x) > 90; };
    for (const Landmark& landmark : landmarks) {
        if (!is_past_pole(landmark.at) && std::ranges::none_of(landmark.points, is_past_pole)) continue;
        fail(ErrorKind::bad_value, "{} has a latitude beyond 90. On a planet, give each place as LAT,LON.",
             terrain::landmark_title(&landmark - landmarks.data(), landmark.kind));
    }
}

}  // namespace planet

planet::RegionFunction Planet::World::reader() const {
    if (params.landmarks.empty()) return natural->heights.reader();
    return [this](int level, int sheet, const Region& region, GridView<float> out) {
        natural->heights.reader()(level, sheet, region, out);
        Grid<glm::dvec3> points = planet::vertex_directions(level, sheet, region);
        for (glm::dvec3& point : points) point *= params.radius;
        landmarks->shape(points, out, {}, base->scale.spacing(level));
    };
}

}  // namespace tafoni
