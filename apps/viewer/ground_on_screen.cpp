#include "viewer/ground_on_screen.h"

#include <tafoni/planet/planet.h>

#include "geometry/outlines.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace tafoni::viewer {
namespace {

/// A handle's ground is sought from this many metres above the datum.
constexpr double handle_ceiling = 100'000;
/// A new landmark is this share of its distance from the camera across, within these metres.
constexpr double new_size_share = 0.2;
constexpr Range new_sizes = {20, 20'000};

/// The camera's axes: right and up, each as long as half the picture's height at a distance of 1, and
/// forward.
glm::dmat3 picture_axes(const View& view) {
    const glm::dvec3 forward = glm::normalize(view.forward);
    const glm::dvec3 right =
        glm::normalize(glm::cross(forward, view.up)) * std::tan(glm::radians(view.field_of_view / 2));
    return {right, glm::cross(right, forward), forward};
}

}  // namespace

glm::dvec2 rounded_place(const glm::dvec2& place, const Datum& datum) {
    const double steps = datum.is_sphere() ? 1e6 : 10;
    return glm::round(place * steps) / steps;
}

glm::dvec2 place_of(const glm::dvec3& point, const Datum& datum) {
    if (!datum.is_sphere()) return from_above(point);
    const LatLon place = lat_lon_of(point);
    return {place.latitude, place.longitude};
}

glm::dvec3 GroundOnScreen::point_at(const glm::dvec2& place) const {
    return datum.is_sphere() ? direction_of({std::clamp(place.x, -90.0, 90.0), place.y}) * datum.radius
                             : on_ground(place);
}

std::optional<glm::dvec2> GroundOnScreen::place_under(const glm::dvec2& pixel) const {
    const glm::dmat3 axes = picture_axes(view);
    const glm::dvec2 offset =
        (2.0 * pixel - glm::dvec2(view.width, view.height)) / static_cast<double>(view.height);
    const glm::dvec3 ray = glm::normalize(axes[0] * offset.x - axes[1] * offset.y + axes[2]);
    const std::optional<double> distance = cast_ray(frame, view.eye, ray);
    if (!distance) return std::nullopt;
    return rounded_place(place_of(view.eye + ray * *distance, datum), datum);
}

std::optional<glm::dvec2> GroundOnScreen::pixel_of(const glm::dvec2& place) const {
    const glm::dvec3 above = datum.at_height(point_at(place), handle_ceiling);
    const glm::dvec3 down = -datum.vertical_at(above);
    const glm::dvec3 offset = above + down * cast_ray(frame, above, down).value_or(handle_ceiling) - view.eye;
    const glm::dmat3 axes = picture_axes(view);
    const double depth = glm::dot(offset, axes[2]);
    constexpr double past_horizon = 0.3;  // As a sine, which allows for slopes that face the eye.
    if (depth <= 0 || (datum.is_sphere() && glm::dot(glm::normalize(offset), down) < -past_horizon))
        return std::nullopt;
    const glm::dvec2 across = glm::dvec2(glm::dot(offset, axes[0]), -glm::dot(offset, axes[1])) /
                              (depth * glm::dot(axes[0], axes[0]));
    return (across * static_cast<double>(view.height) + glm::dvec2(view.width, view.height)) / 2.0;
}

double GroundOnScreen::clearance() const {
    return cast_ray(frame, view.eye, -datum.vertical_at(view.eye)).value_or(datum.height_of(view.eye));
}

double GroundOnScreen::size_for(LandmarkKind kind, const glm::dvec2& place) const {
    const double distance =
        std::hypot(glm::distance(point_at(place), datum.at_height(view.eye, 0)), clearance());
    const double share = kind == LandmarkKind::pad ? new_size_share / 3 : new_size_share;
    return 10 * std::round(std::clamp(share * distance, new_sizes.low, new_sizes.high) / 10);
}

}  // namespace tafoni::viewer
