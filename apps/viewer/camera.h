// What the viewer's cameras share: a pose, the user's controls, and yaw and pitch. A heading is a horizontal
// unit vector. The autopilot moves the camera until the user steers.
#pragma once

#include <tafoni/asset/surface.h>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace tafoni::viewer {

inline constexpr double full_turn = 2 * std::numbers::pi;  ///< In radians.
inline constexpr double golden_angle = 2.399963229728653;  ///< pi (3 - sqrt 5) radians.

struct CameraPose {
    glm::dvec3 eye;
    /// `forward` and `up` are orthonormal.
    glm::dvec3 forward;
    glm::dvec3 up;
};

/// How a camera moves over land. An orbit circles a point of the ground, as on a map.
enum class Travel { fly, walk, orbit };

/// The user's input in one frame.
struct CameraControls {
    /// Right, up and forward, each from -1 to 1, or more while Shift is held.
    glm::dvec3 move = {0, 0, 0};
    /// Radians to the right and upwards.
    glm::dvec2 turn = {0, 0};
    /// Notches of the mouse wheel.
    double wheel = 0;
    /// How far the subject of an orbit is dragged to the right and upwards, in heights of the picture.
    glm::dvec2 slide = {0, 0};

    [[nodiscard]] bool is_steering() const {
        return move != glm::dvec3(0) || turn != glm::dvec2(0) || slide != glm::dvec2(0);
    }
};

/// How fast the autopilot flies its camera path.
struct AutopilotSpeed {
    /// Metres a second, if the user gave a speed.
    std::optional<double> speed;
    /// Without a speed, the duration of a descent to a planet, of a route, or of one orbit round a model.
    double seconds = 45;
};

inline glm::dvec3 horizontal_direction(const glm::dvec3& direction, const glm::dvec3& up) {
    return glm::normalize(direction - up * glm::dot(direction, up));
}

/// A horizontal direction, rotated to the right about `up`.
inline glm::dvec3 yawed(const glm::dvec3& heading, const glm::dvec3& up, double radians) {
    return heading * std::cos(radians) + glm::cross(heading, up) * std::sin(radians);
}

/// A horizontal direction, rotated towards `up`.
inline glm::dvec3 pitched(const glm::dvec3& heading, const glm::dvec3& up, double radians) {
    return heading * std::cos(radians) + up * std::sin(radians);
}

/// The pose of a camera that does not roll. `pitch` is in radians above the horizontal.
inline CameraPose pose_of(const glm::dvec3& eye, const glm::dvec3& heading, const glm::dvec3& up,
                          double pitch) {
    return {eye, pitched(heading, up, pitch), pitched(heading, up, pitch + full_turn / 4)};
}

/// The steepest pitch, in radians above or below the horizontal.
inline constexpr double max_pitch = 1.55;

/// Applies the user's turn to `heading` and `pitch`, and returns the direction in which the camera is to
/// move.
inline glm::dvec3 apply_steering(const CameraControls& controls, const glm::dvec3& up, glm::dvec3& heading,
                                 double& pitch) {
    heading = yawed(heading, up, controls.turn.x);
    pitch = std::clamp(pitch + controls.turn.y, -max_pitch, max_pitch);
    return glm::cross(heading, up) * controls.move.x + up * controls.move.y +
           pitched(heading, up, pitch) * controls.move.z;
}

/// The factor on an orbit's distance in one frame, from the wheel and the keys for down and up or back and
/// forth.
inline double zoom_of(double wheel, double keys, double seconds) {
    constexpr double zoom_per_notch = 0.88;
    constexpr double notches_per_second = 6;
    return std::pow(zoom_per_notch, wheel + keys * notches_per_second * seconds);
}

/// How far an orbit's target moves to the right and upwards in one frame, as a fraction of its distance.
inline glm::dvec2 pan_of(const glm::dvec2& slide, const glm::dvec2& keys, double seconds) {
    constexpr double picture_height = 0.85;
    constexpr double pan_per_second = 0.4;
    return keys * (pan_per_second * seconds) - slide * picture_height;
}

/// The speed multiplier after `notches` of the mouse wheel.
inline double adjusted_throttle(double throttle, double notches) {
    return std::clamp(throttle * std::pow(1.25, notches), 0.01, 100.0);
}

}  // namespace tafoni::viewer
