#pragma once

#include "planet/climate/koppen.h"
#include "planet/probe.h"
#include "planet/world.h"

namespace tafoni::planet {

/// What a planet is like at a batch of places that lie near each other. A place's values depend on the
/// spacing, and never on the rest of the batch.
class Samples {
public:
    /// Finds the heights. `spacing` is the metres between places, which chooses the level.
    Samples(const Planet::World& world, std::vector<glm::dvec3> directions, double spacing);

    [[nodiscard]] const std::vector<glm::dvec3>& directions() const { return directions_; }
    [[nodiscard]] const std::vector<float>& heights() const { return heights_; }
    [[nodiscard]] std::vector<relief::Wetness> water() const;
    /// Rise over run towards the east and the north.
    [[nodiscard]] std::vector<glm::vec2> slopes() const;
    /// On the ground, or on the sea.
    [[nodiscard]] std::vector<Weather> weather() const;
    [[nodiscard]] std::vector<Koppen> koppen() const;
    [[nodiscard]] std::vector<relief::Setting> settings() const;
    [[nodiscard]] std::vector<relief::Site> sites() const;

private:
    [[nodiscard]] glm::vec2 slope_of(std::size_t index, const Form& form) const;
    /// `probe` is of the climate's level.
    [[nodiscard]] std::vector<Weather> weather_from(const Probe& probe) const;

    const Planet::World& world_;
    const Base& base_;
    std::vector<glm::dvec3> directions_;
    double spacing_;
    std::vector<Location> locations_;
    Probe probe_;
    Probe::Values vertices_;
    std::vector<float> heights_;
};

/// Throws an Error of kind `bad_value` unless samples can be that many metres apart.
void check_spacing(double spacing);

}  // namespace tafoni::planet
