#include "viewer/weather.h"

#include "asset/clouds.h"
#include "viewer/camera.h"

namespace tafoni::viewer {

glm::dvec3 SunBasis::sun(const glm::dvec2& angles) const {
    const glm::dvec2 radians = (angles + offset) * (full_turn / 360);
    return pitched(yawed(heading, up, radians.x), up, radians.y);
}

SunBasis sun_basis_of(const Land& land, const glm::dvec3& north, const glm::dvec3& heading) {
    const glm::dvec3 up = land.surface->datum().vertical_at(land.place);
    if (!land.pictures.sun) return {heading, up};
    return {north, up, *land.pictures.sun - glm::dvec2(default_sun)};
}

Weather weather_of(const Land& land, const glm::dvec3& north, const glm::dvec3& sun) {
    const Datum datum = land.surface->datum();
    const glm::dvec3 up = datum.vertical_at(land.place);
    const glm::dmat3 axes = {glm::cross(north, up), up, -north};
    const glm::dvec3 origin = datum.is_sphere() ? land.place : glm::dvec3(0);
    const glm::dvec3 place = (land.place - origin) * axes;
    return {clouds_over(*land.surface, land.place, {place.x, place.z}, sun * axes, land.pictures.clouds),
            origin, axes};
}

}  // namespace tafoni::viewer
