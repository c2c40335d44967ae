#include "viewer/orbit_camera.h"

#include <algorithm>

namespace tafoni::viewer {
namespace {

constexpr double zoom_per_notch = 0.88;   ///< The factor on the distance for each notch of the mouse wheel.
constexpr double notches_per_second = 6;  ///< The zoom rate while the forward or back key is held.
constexpr double pan_per_second = 0.4;    ///< As a fraction of the distance to the target.

}  // namespace

CameraPose OrbitCamera::pose() const {
    const glm::dvec3 up = {0, 1, 0};
    const glm::dvec3 heading = yawed({0, 0, -1}, up, bearing_);
    return pose_of(target_ - pitched(heading, up, pitch_) * distance_, heading, up, pitch_);
}

void OrbitCamera::advance(const CameraControls& controls, double seconds, double radius) {
    autopilot = autopilot && !controls.is_steering();
    if (autopilot)
        bearing_ += seconds * (autopilot_speed_.speed ? *autopilot_speed_.speed / (distance_ * radius)
                                                      : full_turn / autopilot_speed_.seconds);
    bearing_ += controls.turn.x;
    pitch_ = std::clamp(pitch_ + controls.turn.y, -max_pitch, max_pitch);
    const double notches = controls.wheel + controls.move.z * notches_per_second * seconds;
    distance_ = std::clamp(distance_ * std::pow(zoom_per_notch, notches), 0.01, 20.0);
    const CameraPose now = pose();
    const glm::dvec3 direction = glm::cross(now.forward, now.up) * controls.move.x + now.up * controls.move.y;
    target_ = glm::clamp(target_ + direction * (pan_per_second * distance_ * seconds), -1.0, 1.0);
}

}  // namespace tafoni::viewer
