#pragma once

#include "viewer/pose.h"

namespace tafoni::viewer {

/// A camera that turns around a model. Lengths count in the model's radii, from its centre.
class Orbit {
public:
    /// It starts far enough away to see a model that reaches so high above its centre.
    Orbit(const Pace& pace, double half_height) : pace_(pace), distance_(1.8 + 1.9 * half_height) {}

    /// `radius` is the model's, in metres.
    void advance(const Controls& controls, double seconds, double radius);

    [[nodiscard]] Pose pose() const;
    [[nodiscard]] double distance() const { return distance_; }

    bool autopilot = true;

private:
    Pace pace_;
    glm::dvec3 target_ = {0, 0, 0};
    double bearing_ = -0.5;
    double pitch_ = -0.45;
    double distance_;
};

}  // namespace tafoni::viewer
