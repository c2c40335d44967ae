// The stereographic projection between a planet and a *landing site*: a flat map centred on a place on the
// planet.
#pragma once

#include <tafoni/planet/planet.h>

#include "core/vector_math.h"
#include "planet/samples.h"

namespace tafoni::landing {

/// The plane touches the planet at the landing site. X is east and Z south, in metres.
class StereographicPlane {
public:
    StereographicPlane(const Planet& planet, const LatLon& site);

    [[nodiscard]] const Planet& planet() const { return planet_; }
    /// The site's X (east), Y (up) and Z (south) axes in the planet's frame, as columns.
    [[nodiscard]] glm::dmat3 axes() const { return {frame_[0], frame_[2], -frame_[1]}; }
    /// The direction from the planet's centre to a position on the plane. It is not normalised.
    [[nodiscard]] glm::dvec3 direction(const glm::dvec2& position) const;
    /// The inverse of `direction`. The argument must have unit length.
    [[nodiscard]] glm::dvec2 position(const glm::dvec3& direction) const;

    /// Samples the planet at `position_of(column, row)`, row by row. `spacing`, in metres, sets the level of
    /// detail.
    template <class PositionOf>
    [[nodiscard]] planet::SurfaceSamples samples(int width, int height, double spacing,
                                                 const PositionOf& position_of) const {
        std::vector<glm::dvec3> directions;
        directions.reserve(static_cast<std::size_t>(width) * height);
        for (int row = 0; row < height; ++row) {
            for (int column = 0; column < width; ++column)
                directions.push_back(direction(position_of(column, row)));
        }
        return {planet_.world(), std::move(directions), spacing};
    }

private:
    Planet planet_;
    glm::dmat3 frame_;  ///< East, north and up at the site, as columns.
    double diameter_;   ///< The planet's, in metres.
};

}  // namespace tafoni::landing
