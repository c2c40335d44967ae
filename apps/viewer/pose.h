// Where a camera is, and what steers it.
#pragma once

#include <tafoni/asset/surface.h>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace tafoni::viewer {

inline constexpr double full_turn = 2 * std::numbers::pi;
inline constexpr double golden_angle = 2.399963229728653;

struct Pose {
    glm::dvec3 eye;
    /// Of unit length, and at right angles.
    glm::dvec3 forward;
    glm::dvec3 up;
};

/// What the user does in one frame.
struct Controls {
    /// Right, up and forward, each from -1 to 1, or more in a hurry.
    glm::dvec3 move = {0, 0, 0};
    /// Radians to the right and upwards.
    glm::dvec2 turn = {0, 0};
    /// Notches of the wheel.
    double wheel = 0;

    [[nodiscard]] bool steers() const { return move != glm::dvec3(0) || turn != glm::dvec2(0); }
};

/// How the automatic path is flown.
struct Pace {
    /// Metres a second, if the user gave them.
    std::optional<double> speed;
    /// Otherwise, a path with an end takes so long.
    double seconds = 45;
};

inline glm::dvec3 level_part(const glm::dvec3& direction, const glm::dvec3& up) {
    return glm::normalize(direction - up * glm::dot(direction, up));
}

/// A level direction, turned to the right.
inline glm::dvec3 turned(const glm::dvec3& heading, const glm::dvec3& up, double radians) {
    return heading * std::cos(radians) + glm::cross(heading, up) * std::sin(radians);
}

/// A level direction, raised.
inline glm::dvec3 pitched(const glm::dvec3& heading, const glm::dvec3& up, double radians) {
    return heading * std::cos(radians) + up * std::sin(radians);
}

/// Of a camera that does not roll.
inline Pose pose_of(const glm::dvec3& eye, const glm::dvec3& heading, const glm::dvec3& up, double pitch) {
    return {eye, pitched(heading, up, pitch), pitched(heading, up, pitch + full_turn / 4)};
}

/// Radians above or below the level.
inline constexpr double steepest_pitch = 1.55;

/// Turns a camera that flies by hand, and gives the way in which it is to move.
inline glm::dvec3 steered(const Controls& controls, const glm::dvec3& up, glm::dvec3& heading,
                          double& pitch) {
    heading = turned(heading, up, controls.turn.x);
    pitch = std::clamp(pitch + controls.turn.y, -steepest_pitch, steepest_pitch);
    return glm::cross(heading, up) * controls.move.x + up * controls.move.y +
           pitched(heading, up, pitch) * controls.move.z;
}

/// What a speed is multiplied by, after so many notches of the wheel.
inline double throttled(double throttle, double notches) {
    return std::clamp(throttle * std::pow(1.25, notches), 0.01, 100.0);
}

}  // namespace tafoni::viewer
