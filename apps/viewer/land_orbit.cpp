#include "viewer/land_orbit.h"

#include <tafoni/core/bounds.h>

#include "core/math.h"

namespace tafoni::viewer {
namespace {

constexpr double least_orbit_distance = 4;
constexpr double flattest_orbit_pitch = -0.04;
/// In radii of a planet: the distances between which the camera comes to look straight down.
constexpr Range remote_distances = {0.02, 0.5};
/// The time constant with which the pivot follows the ground.
constexpr double pivot_settling_seconds = 0.25;
/// A pivot this near the ground, as a fraction of the eye's distance, is within about a tenth of a pixel.
constexpr double settled_pivot_error = 1e-4;

}  // namespace

LandOrbit::LandOrbit(const Datum& datum, const glm::dvec3& pivot, const glm::dvec3& heading, double pitch,
                     double distance, double ceiling)
    : datum_(datum), pivot_(pivot), heading_(heading), pitch_(pitch), distance_(distance), ceiling_(ceiling) {
    keep_within_limits();
}

double LandOrbit::remoteness() const {
    if (!datum_.is_sphere()) return 0;
    return math::smoothstep(remote_distances.low, remote_distances.high, distance_ / datum_.radius);
}

void LandOrbit::keep_within_limits() {
    heading_ = horizontal_direction(heading_, datum_.vertical_at(pivot_));
    pitch_ = std::clamp(pitch_, -max_pitch, flattest_orbit_pitch);
    distance_ = std::clamp(distance_, least_orbit_distance,
                           ceiling_ / std::max(-std::sin(pitch_), datum_.is_sphere() ? 1 : 0.4));
}

void LandOrbit::advance(const CameraControls& controls, double seconds, double ground) {
    const glm::dvec3 up = datum_.vertical_at(pivot_);
    const double spin = remoteness();
    heading_ = yawed(heading_, up, controls.turn.x * (1 - spin));
    pitch_ += controls.turn.y * (1 - spin);
    distance_ *= zoom_of(controls.wheel, -controls.move.y, seconds);

    const glm::dvec2 pan =
        pan_of(controls.slide + controls.turn * (spin / 2), {controls.move.x, controls.move.z}, seconds) *
        distance_;
    const double height =
        math::mix(ground, datum_.height_of(pivot_), std::exp(-seconds / pivot_settling_seconds));
    pivot_ = datum_.at_height(pivot_ + glm::cross(heading_, up) * pan.x + heading_ * pan.y, height);
    keep_within_limits();
}

bool LandOrbit::is_settling(double ground) const {
    return std::abs(ground - datum_.height_of(pivot_)) > settled_pivot_error * distance_;
}

CameraPose LandOrbit::pose() const {
    const glm::dvec3 up = datum_.vertical_at(pivot_);
    const double pitch = math::mix(pitch_, -max_pitch, remoteness());
    return pose_of(pivot_ - pitched(heading_, up, pitch) * distance_, heading_, up, pitch);
}

}  // namespace tafoni::viewer
