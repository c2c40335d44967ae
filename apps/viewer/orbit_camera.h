// The viewer's camera that orbits a model. Y is up.
#pragma once

#include "viewer/camera.h"

namespace tafoni::viewer {

/// Lengths are in radii of the model, measured from its centre.
class OrbitCamera {
public:
    /// Far enough away to frame a model that extends `half_height` above its centre. The constants are
    /// empirical.
    static double first_distance(double half_height) { return 1.8 + 1.9 * half_height; }

    OrbitCamera(const AutopilotSpeed& autopilot_speed, double half_height)
        : autopilot_speed_(autopilot_speed), distance_(first_distance(half_height)) {}

    /// `radius` is the model's radius in metres.
    void advance(const CameraControls& controls, double seconds, double radius);

    [[nodiscard]] CameraPose pose() const;
    [[nodiscard]] double distance() const { return distance_; }

    bool autopilot = true;  ///< The camera circles the model by itself, until the user steers.

private:
    AutopilotSpeed autopilot_speed_;
    glm::dvec3 target_ = {0, 0, 0};  ///< The point that the camera orbits and looks at.
    double bearing_ = -0.5;          ///< The view direction's radians to the right of -Z.
    double pitch_ = -0.45;           ///< The view direction's radians above the horizontal.
    double distance_;                ///< From the eye to the target.
};

}  // namespace tafoni::viewer
