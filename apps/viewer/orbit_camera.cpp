#include "viewer/orbit_camera.h"

#include <algorithm>

namespace tafoni::viewer {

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
    distance_ = std::clamp(distance_ * zoom_of(controls.wheel, controls.move.z, seconds), 0.01, 20.0);
    const CameraPose now = pose();
    const glm::dvec2 pan = pan_of(controls.slide, glm::dvec2(controls.move), seconds) * distance_;
    target_ = glm::clamp(target_ + glm::cross(now.forward, now.up) * pan.x + now.up * pan.y, -1.0, 1.0);
}

}  // namespace tafoni::viewer
