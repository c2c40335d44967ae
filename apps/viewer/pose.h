// Where a camera is, and what steers it.
#pragma once

#include <tafoni/asset/surface.h>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <cmath>
#include <numbers>
#include <optional>

namespace tafoni::viewer {

inline constexpr double full_turn = 2 * std::numbers::pi;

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

inline glm::dvec3 vertical_at(const Datum& datum, const glm::dvec3& position) {
    return datum.is_sphere() ? glm::normalize(position) : glm::dvec3(0, 1, 0);
}

inline double height_of(const Datum& datum, const glm::dvec3& position) {
    return datum.is_sphere() ? glm::length(position) - datum.radius : position.y;
}

/// Straight above or below `position`.
inline glm::dvec3 at_height(const Datum& datum, const glm::dvec3& position, double height) {
    return position + vertical_at(datum, position) * (height - height_of(datum, position));
}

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

}  // namespace tafoni::viewer
