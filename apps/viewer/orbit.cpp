#include "viewer/orbit.h"

#include <algorithm>

namespace tafoni::viewer {
namespace {

constexpr double nearer_per_notch = 0.88;
constexpr double notches_per_second = 6;
constexpr double pan_per_second = 0.4;

}  // namespace

Pose Orbit::pose() const {
    const glm::dvec3 up = {0, 1, 0};
    const glm::dvec3 heading = turned({0, 0, -1}, up, bearing_);
    return pose_of(target_ - pitched(heading, up, pitch_) * distance_, heading, up, pitch_);
}

void Orbit::advance(const Controls& controls, double seconds, double radius) {
    autopilot = autopilot && !controls.steers();
    if (autopilot)
        bearing_ += seconds * (pace_.speed ? *pace_.speed / (distance_ * radius) : full_turn / pace_.seconds);
    bearing_ += controls.turn.x;
    pitch_ = std::clamp(pitch_ + controls.turn.y, -steepest_pitch, steepest_pitch);
    const double notches = controls.wheel + controls.move.z * notches_per_second * seconds;
    distance_ = std::clamp(distance_ * std::pow(nearer_per_notch, notches), 0.01, 20.0);
    const Pose now = pose();
    const glm::dvec3 way = glm::cross(now.forward, now.up) * controls.move.x + now.up * controls.move.y;
    target_ = glm::clamp(target_ + way * (pan_per_second * distance_ * seconds), -1.0, 1.0);
}

}  // namespace tafoni::viewer
