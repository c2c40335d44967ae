// The viewer's camera that flies through an asteroid belt, and the streaming of the asteroids around it.
// Lengths are in metres. Y is up, and north is -Z.
#pragma once

#include "viewer/camera.h"
#include "viewer/subject.h"

#include <future>

namespace tafoni::viewer {

/// The asteroids around the camera, grouped into octaves of size (diameters within a factor of 2). Each
/// octave has its own visible distance, chosen to limit its count. Large asteroids are rare, so they show
/// farther away.
class NearbyAsteroids {
public:
    explicit NearbyAsteroids(Belt belt);

    /// Queries the belt on other threads for the asteroids that the eye is about to need. Waits for them only
    /// if `is_blocking`.
    void update(const glm::dvec3& eye, bool is_blocking);

    /// Calls `visit(asteroid, visibility)` for each asteroid in range. `visibility` is 1 nearby, and falls to
    /// 0 at the visible distance.
    template <class Visit>
    void for_each(const glm::dvec3& eye, const Visit& visit) const {
        for (const SizeOctave& octave : octaves_) {
            for (const Asteroid& asteroid : octave.asteroids) {
                const double visibility =
                    (1 - glm::distance(asteroid.transform.translation, eye) / octave.visible_distance) /
                    fade_fraction;
                if (visibility > 0) visit(asteroid, std::min(visibility, 1.0));
            }
        }
    }

    /// The shortest and the longest visible distance of any octave, in metres.
    [[nodiscard]] Range visible_distance() const;

private:
    static constexpr double fade_fraction = 0.4;  ///< The fade takes this last part of the visible distance.

    struct SizeOctave {
        Range sizes;
        double visible_distance = 0;
        /// The eye's position at the last query.
        std::optional<glm::dvec3> centre;
        std::vector<Asteroid> asteroids;
        std::future<std::vector<Asteroid>> pending;
    };

    Belt belt_;
    std::vector<SizeOctave> octaves_;
};

/// The autopilot flies north and swerves round asteroids. Steering turns the autopilot off.
class BeltCamera {
public:
    /// `sector` holds the belt, and the camera's starting position as `place`.
    BeltCamera(const Sector& sector, const AutopilotSpeed& autopilot_speed);

    /// The camera stays outside every asteroid's bounding sphere.
    void advance(const CameraControls& controls, double seconds, const NearbyAsteroids& nearby);

    [[nodiscard]] CameraPose pose() const;

    bool autopilot = true;

private:
    /// The sideways velocity that avoids the asteroids ahead, as a fraction of `speed`.
    [[nodiscard]] glm::dvec3 avoidance(const NearbyAsteroids& nearby, double speed) const;

    glm::dvec3 eye_;
    glm::dvec3 heading_ = {0, 0, -1};            ///< A horizontal unit vector.
    double pitch_ = 0;                           ///< Radians above the horizontal.
    glm::dvec3 smoothed_avoidance_ = {0, 0, 0};  ///< `avoidance`, smoothed over time.
    /// The metres that the camera keeps from any asteroid.
    double min_clearance_;
    double speed_;         ///< Metres a second.
    double throttle_ = 1;  ///< Multiplies the speed. The mouse wheel sets it.
};

}  // namespace tafoni::viewer
