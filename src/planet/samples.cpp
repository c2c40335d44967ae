#include "planet/samples.h"

#include "core/fail.h"
#include "planet/directions.h"
#include "planet/wetting.h"

#include <glm/geometric.hpp>

namespace tafoni::planet {
namespace {

/// A batch of this many places is part of a raster, whose next parts will lie beside it.
constexpr std::size_t least_raster_places = 2048;

std::vector<float> coarse(const Probe& probe, const Globe& globe) {
    return probe.linear(std::bind_front(&Globe::read, &globe));
}

}  // namespace

void check_spacing(double spacing) {
    if (!(spacing > 0 && spacing <= 1e9))
        fail(ErrorKind::bad_value, "A spacing of {} m is out of range. Give one above 0, up to 1e9 m.",
             spacing);
}

Samples::Samples(const Planet::World& world, std::vector<glm::dvec3> directions, double spacing)
    : world_(world),
      base_(*world.base),
      directions_(std::move(directions)),
      spacing_(spacing),
      locations_(locate(base_.scale.level_for(spacing), directions_)),
      probe_(base_.scale.level_for(spacing), locations_) {
    if (base_.erosion && probe_.level() <= base_.erosion->last_level() &&
        directions_.size() >= least_raster_places)
        world.ground.atlas()->prepare(probe_.level(), probe_.boxes());
    vertices_ = probe_.read(world.ground.heights());
    // The flat triangles are what `classic` is.
    heights_ = base_.params.method == PlanetMethod::classic ? probe_.linear(world.ground.heights())
                                                            : probe_.smooth(vertices_);
}

std::vector<relief::Wetness> Samples::water() const {
    if (!base_.erosion) return find_sea(base_.scale.sea_level(), heights_);
    const int level = std::min(probe_.level(), base_.erosion->last_level());
    const auto find = [&](const Probe& probe) {
        // Rivers are no wider than on the base, however far apart the places.
        return find_water(*world_.ground.atlas(), base_.erosion->level(level), probe, heights_,
                          std::min(spacing_, 1.5 * base_.scale.cell(base_level)));
    };
    return level == probe_.level() ? find(probe_) : find(Probe(level, locations_));
}

glm::vec2 Samples::slope_of(std::size_t index, const Form& form) const {
    const double per_cell = static_cast<double>(side_of(probe_.level())) / base_.scale.radius();
    return locations_[index].gradients * (glm::dvec2(form.slope) * per_cell) * frame_at(directions_[index]);
}

std::vector<glm::vec2> Samples::slopes() const {
    const std::vector<Form> forms = probe_.forms(vertices_);
    std::vector<glm::vec2> slopes(forms.size());
    for (std::size_t i = 0; i < slopes.size(); ++i) slopes[i] = slope_of(i, forms[i]);
    return slopes;
}

std::vector<Weather> Samples::weather() const {
    return weather_from(Probe(ClimateGlobes::level, locations_));
}

std::vector<Weather> Samples::weather_from(const Probe& probe) const {
    const ClimateGlobes& climate = base_.climate();
    const std::array temperature = {coarse(probe, climate.temperature[0]),
                                    coarse(probe, climate.temperature[1])};
    const std::array rainfall = {coarse(probe, climate.rainfall[0]), coarse(probe, climate.rainfall[1])};
    std::vector<Weather> weather(heights_.size());
    for (std::size_t i = 0; i < weather.size(); ++i)
        weather[i] = at_altitude({{temperature[0][i], temperature[1][i]}, {rainfall[0][i], rainfall[1][i]}},
                                 base_.params.air ? heights_[i] : 0);
    return weather;
}

std::vector<Koppen> Samples::koppen() const {
    std::vector<Koppen> classes(heights_.size());
    std::ranges::transform(weather(), water(), classes.begin(),
                           [](const Weather& here, const relief::Wetness& wet) {
                               return wet.kind == relief::sea ? Koppen::sea : koppen_of(here);
                           });
    return classes;
}

std::vector<relief::Setting> Samples::settings() const {
    const Probe probe(ClimateGlobes::level, locations_);
    const std::vector<Weather> local = weather_from(probe);
    const std::vector<float> around = coarse(probe, base_.climate().ground);
    std::vector<Exposure> exposures(local.size());
    for (std::size_t i = 0; i < local.size(); ++i)
        exposures[i] = {local[i], heights_[i] - around[i],
                        static_cast<float>(directions_[i].y / glm::length(directions_[i]))};
    return base_.look().settings(probe_, exposures);
}

std::vector<relief::Site> Samples::sites() const {
    const std::vector<relief::Setting> setting = settings();
    const std::vector<relief::Wetness> wet = water();
    const std::vector<Form> forms = probe_.forms(vertices_);
    const double cell = base_.scale.spacing(probe_.level());
    const relief::Surveyor surveyor(base_.look().bedrock(), cell);
    std::vector<relief::Site> sites(forms.size());
    for (std::size_t i = 0; i < sites.size(); ++i) {
        const bool is_dry = wet[i].kind == relief::dry;
        const glm::vec2 rise = relief::is_standing(wet[i].kind)
                                   ? glm::vec2(0)
                                   : slope_of(i, forms[i]) * static_cast<float>(2 * cell);
        sites[i] = surveyor.site({heights_[i] - base_.scale.sea_level(), rise.x, -rise.y, forms[i].bend,
                                  is_dry ? 0 : wet[i].surface - heights_[i]},
                                 wet[i], setting[i]);
    }
    return sites;
}

}  // namespace tafoni::planet
