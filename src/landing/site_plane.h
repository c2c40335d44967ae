#pragma once

#include <tafoni/planet/planet.h>

#include "planet/samples.h"

#include <glm/mat3x3.hpp>

namespace tafoni::landing {

/// The stereographic plane that touches a planet at a site. X is east and Z south, in metres.
class SitePlane {
public:
    SitePlane(const Planet& planet, const LatLon& site);

    [[nodiscard]] const Planet& planet() const { return planet_; }
    /// Its X, Y and Z in the planet's frame.
    [[nodiscard]] glm::dmat3 axes() const { return {frame_[0], frame_[2], -frame_[1]}; }
    [[nodiscard]] glm::dvec3 direction(const glm::dvec2& place) const;
    /// `direction` is of unit length.
    [[nodiscard]] glm::dvec2 place(const glm::dvec3& direction) const;

    /// At `place_of(column, row)`, row by row.
    template <class PlaceOf>
    [[nodiscard]] planet::Samples samples(int width, int height, double spacing,
                                          const PlaceOf& place_of) const {
        std::vector<glm::dvec3> directions;
        directions.reserve(static_cast<std::size_t>(width) * height);
        for (int row = 0; row < height; ++row) {
            for (int column = 0; column < width; ++column)
                directions.push_back(direction(place_of(column, row)));
        }
        return {planet_.world(), std::move(directions), spacing};
    }

private:
    Planet planet_;
    glm::dmat3 frame_;
    double diameter_;
};

}  // namespace tafoni::landing
