#include "stream/lod_camera.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/vector_math.h"

namespace tafoni::stream {
namespace {

/// Beyond this distance from the origin, a tile's key could overflow.
constexpr double max_eye_distance = 1e15;
/// A box's visibility holds while the camera moves by this fraction of the box's size, and rotates by this
/// many radians.
constexpr double translation_slack = 0.08;
constexpr double rotation_slack = 0.004;
/// Vertical lines count as unforeshortened where the sine of the angle of depression is below this.
constexpr double max_grazing_sine = 0.5;

}  // namespace

void check_view(const View& view) {
    if (!(math::length(view.eye) < max_eye_distance)) {
        fail(ErrorKind::bad_value, "The eye is at {}, {}, {}. Keep it within {} m of the origin.", view.eye.x,
             view.eye.y, view.eye.z, max_eye_distance);
    }
    if (!std::isnormal(math::length(math::cross(view.forward, view.up))))
        fail(ErrorKind::bad_value, "The view's forward and up span no plane. Give two different directions.");
    if (!(view.field_of_view > 0 && view.field_of_view < 180) || view.width < 1 || view.height < 1) {
        fail(ErrorKind::bad_value,
             "A view cannot be {} x {} pixels and {} degrees high. Give at least a pixel, and under 180 "
             "degrees.",
             view.width, view.height, view.field_of_view);
    }
    // Tolerances in pixels: for geometric error, for the size of a texel, and for vertex movement per frame.
    if (!(view.error > 0 && view.texel > 0 && view.jump > 0)) {
        fail(ErrorKind::bad_value, "The view's error, texel and jump are {}, {} and {}. Give pixels above 0.",
             view.error, view.texel, view.jump);
    }
}

LodCamera::LodCamera(const View& view, const Datum& datum, double horizon, double min_height)
    : view_(view),
      datum_(datum),
      occluder_radius_(datum.radius + min_height),
      horizon_(datum.is_sphere() ? horizon_distance(math::length(view.eye)) : horizon),
      vertical_(datum.is_sphere() && view.eye != glm::dvec3(0) ? math::normalize(view.eye)
                                                               : glm::dvec3(0, 1, 0)) {
    const double tan_half_height = math::tan(math::radians(view.field_of_view / 2));
    const double tan_half_width = tan_half_height * view.width / view.height;
    focal_length_ = view.height / (2 * tan_half_height);
    corner_magnification_ = 1 + tan_half_width * tan_half_width + tan_half_height * tan_half_height;

    const glm::dvec3 forward = math::normalize(view.forward);
    forward_ = forward;
    const glm::dvec3 right = math::normalize(math::cross(forward, view.up));
    const glm::dvec3 up = math::cross(right, forward);
    outward_normals_ = {
        math::normalize(right - tan_half_width * forward), math::normalize(-right - tan_half_width * forward),
        math::normalize(up - tan_half_height * forward), math::normalize(-up - tan_half_height * forward)};
}

double LodCamera::horizon_distance(double radius) const {
    return std::sqrt(std::max(radius * radius - occluder_radius_ * occluder_radius_, 0.0));
}

double LodCamera::max_pixels_per_radian(const Box& bounds) const {
    const glm::dvec3 centre = bounds.centre() - view_.eye;
    const double radius = bounds.radius();
    const double min_depth = math::dot(centre, forward_) - radius;
    // At an angle a from the view axis, perspective magnifies by up to 1 + tan^2 a.
    const double tangent = (math::length(math::cross(centre, forward_)) + radius) / min_depth;
    return focal_length_ *
           (min_depth > 0 ? std::min(1 + tangent * tangent, corner_magnification_) : corner_magnification_);
}

BoxVisibility LodCamera::visibility_of(const Box& bounds, double max_height) const {
    const double distance = bounds.distance_to(view_.eye);
    if (distance == 0) return {};
    const glm::dvec3 centre = bounds.centre() - view_.eye;
    const glm::dvec3 half_size = (bounds.high - bounds.low) * 0.5;
    // The metres by which the box lies past the horizon, or outside a side of the frustum, whichever is more.
    double metres_out_of_view =
        distance - horizon_ - (datum_.is_sphere() ? horizon_distance(datum_.radius + max_height) : 0);
    for (const glm::dvec3& normal : outward_normals_)
        metres_out_of_view =
            std::max(metres_out_of_view, math::dot(centre, normal) - math::dot(half_size, glm::abs(normal)));
    // For the box of a horizontal square, this sum is the square's side.
    const double breadth = half_size.x + half_size.y + half_size.z;
    const double slack = translation_slack * breadth + rotation_slack * (distance + 2 * breadth);
    return {distance, std::max(metres_out_of_view - slack, 0.0) / distance};
}

bool LodCamera::is_close_to(const LodCamera& other, double size) const {
    const auto settings = [](const LodCamera& camera) {
        return std::tuple(camera.focal_length_, camera.view_.error, camera.view_.texel);
    };
    const auto is_near = [](const glm::dvec3& a, const glm::dvec3& b) {
        return math::distance(a, b) <= rotation_slack;
    };
    return math::distance(view_.eye, other.view_.eye) + std::abs(horizon_ - other.horizon_) <=
               translation_slack * size &&
           settings(*this) == settings(other) &&
           std::ranges::equal(outward_normals_, other.outward_normals_, is_near);
}

double LodCamera::vertical_foreshortening(const Box& bounds, double distance) const {
    const glm::dvec3 centre = bounds.centre() - view_.eye;
    if (std::abs(math::dot(centre, vertical_)) < max_grazing_sine * distance) return 1;
    // On a sphere, the vertical at the box leans away from the vertical at the eye.
    const double lean = datum_.is_sphere() ? math::length(view_.eye) / datum_.radius : 1;
    const double horizontal_distance = math::length(math::cross(centre, vertical_)) + bounds.radius();
    return std::min(lean * horizontal_distance / distance, 1.0);
}

}  // namespace tafoni::stream
