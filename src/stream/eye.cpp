#include "stream/eye.h"

#include "core/fail.h"
#include "core/math.h"

namespace tafoni::stream {
namespace {

/// Beyond this, a tile's key could overflow.
constexpr double farthest_eye = 1e15;
/// A sighting holds while the eye moves by this share of the thing's size, and turns by so many radians.
constexpr double stride_slack = 0.08;
constexpr double turn_slack = 0.004;
/// Seen no more steeply than this sine, upright lines show in full.
constexpr double level_enough = 0.5;

}  // namespace

void check(const View& view) {
    if (!(glm::length(view.eye) < farthest_eye)) {
        fail(ErrorKind::bad_value, "The eye is at {}, {}, {}. Keep it within {} m of the origin.", view.eye.x,
             view.eye.y, view.eye.z, farthest_eye);
    }
    if (!std::isnormal(glm::length(glm::cross(view.forward, view.up))))
        fail(ErrorKind::bad_value, "The view's forward and up span no plane. Give two different directions.");
    if (!(view.field_of_view > 0 && view.field_of_view < 180) || view.width < 1 || view.height < 1) {
        fail(ErrorKind::bad_value,
             "A view cannot be {} x {} pixels and {} degrees high. Give at least a pixel, and under 180 "
             "degrees.",
             view.width, view.height, view.field_of_view);
    }
    if (!(view.error > 0 && view.texel > 0 && view.jump > 0)) {
        fail(ErrorKind::bad_value, "The view's error, texel and jump are {}, {} and {}. Give pixels above 0.",
             view.error, view.texel, view.jump);
    }
}

Eye::Eye(const View& view, const Datum& datum, double reach, double lowest)
    : view_(view),
      datum_(datum),
      floor_radius_(datum.radius + lowest),
      reach_(datum.is_sphere() ? tangent_from(glm::length(view.eye)) : reach),
      vertical_(datum.is_sphere() && view.eye != glm::dvec3(0) ? glm::normalize(view.eye)
                                                               : glm::dvec3(0, 1, 0)) {
    const double half_height = math::tan(math::radians(view.field_of_view / 2));
    const double half_width = half_height * view.width / view.height;
    focal_length_ = view.height / (2 * half_height);
    corner_stretch_ = 1 + half_width * half_width + half_height * half_height;

    const glm::dvec3 forward = glm::normalize(view.forward);
    forward_ = forward;
    const glm::dvec3 right = glm::normalize(glm::cross(forward, view.up));
    const glm::dvec3 up = glm::cross(right, forward);
    outward_normals_ = {
        glm::normalize(right - half_width * forward), glm::normalize(-right - half_width * forward),
        glm::normalize(up - half_height * forward), glm::normalize(-up - half_height * forward)};
}

double Eye::tangent_from(double radius) const {
    return std::sqrt(std::max(radius * radius - floor_radius_ * floor_radius_, 0.0));
}

double Eye::most_pixels_a_radian(const Box& bounds) const {
    const glm::dvec3 centre = bounds.centre() - view_.eye;
    const double radius = bounds.radius();
    const double ahead = glm::dot(centre, forward_) - radius;
    const double tangent = (glm::length(glm::cross(centre, forward_)) + radius) / ahead;
    return focal_length_ * (ahead > 0 ? std::min(1 + tangent * tangent, corner_stretch_) : corner_stretch_);
}

Sighting Eye::sight(const Box& bounds, double top) const {
    const double distance = bounds.distance_to(view_.eye);
    if (distance == 0) return {};
    const glm::dvec3 centre = bounds.centre() - view_.eye;
    const glm::dvec3 half_size = (bounds.high - bounds.low) * 0.5;
    double beyond = distance - reach_ - (datum_.is_sphere() ? tangent_from(datum_.radius + top) : 0);
    for (const glm::dvec3& normal : outward_normals_)
        beyond = std::max(beyond, glm::dot(centre, normal) - glm::dot(half_size, glm::abs(normal)));
    // The box of a level square has a breadth of the square's size.
    const double breadth = half_size.x + half_size.y + half_size.z;
    const double slack = stride_slack * breadth + turn_slack * (distance + 2 * breadth);
    return {distance, std::max(beyond - slack, 0.0) / distance};
}

bool Eye::sees_as(const Eye& other, double size) const {
    const auto settings = [](const Eye& eye) {
        return std::tuple(eye.focal_length_, eye.view_.error, eye.view_.texel);
    };
    const auto is_near = [](const glm::dvec3& a, const glm::dvec3& b) {
        return glm::distance(a, b) <= turn_slack;
    };
    return glm::distance(view_.eye, other.view_.eye) + std::abs(reach_ - other.reach_) <=
               stride_slack * size &&
           settings(*this) == settings(other) &&
           std::ranges::equal(outward_normals_, other.outward_normals_, is_near);
}

double Eye::profile(const Box& bounds, double distance) const {
    const glm::dvec3 centre = bounds.centre() - view_.eye;
    if (std::abs(glm::dot(centre, vertical_)) < level_enough * distance) return 1;
    // On a sphere, its own vertical leans away from the eye's.
    const double lean = datum_.is_sphere() ? glm::length(view_.eye) / datum_.radius : 1;
    const double aside = glm::length(glm::cross(centre, vertical_)) + bounds.radius();
    return std::min(lean * aside / distance, 1.0);
}

}  // namespace tafoni::stream
