// The viewer's camera that circles a point of the ground, the pivot. Far from a planet it looks straight
// down, and turning it spins the globe. Lengths are in metres, and angles in radians.
#pragma once

#include "viewer/camera.h"

namespace tafoni::viewer {

class LandOrbit {
public:
    /// `heading` is horizontal at the pivot. The eye stays below `ceiling` metres above the pivot.
    LandOrbit(const Datum& datum, const glm::dvec3& pivot, const glm::dvec3& heading, double pitch,
              double distance, double ceiling);

    /// `ground` is the height of the ground at the pivot, which the pivot settles on.
    void advance(const CameraControls& controls, double seconds, double ground);

    /// Whether the pivot is so far from that height that the picture has yet to move.
    [[nodiscard]] bool is_settling(double ground) const;

    [[nodiscard]] CameraPose pose() const;
    [[nodiscard]] const glm::dvec3& pivot() const { return pivot_; }

private:
    /// From 0 near the ground to 1 where the whole planet shows.
    [[nodiscard]] double remoteness() const;
    void keep_within_limits();

    Datum datum_;
    glm::dvec3 pivot_;
    glm::dvec3 heading_;
    double pitch_;
    double distance_;
    double ceiling_;
};

}  // namespace tafoni::viewer
