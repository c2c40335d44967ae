// A camera in a belt, and the asteroids around it.
#pragma once

#include "viewer/pose.h"
#include "viewer/subject.h"

#include <future>

namespace tafoni::viewer {

/// Keeps each octave of sizes out to as far as a frame can afford, so that larger ones show farther.
class Neighbourhood {
public:
    explicit Neighbourhood(Belt belt);

    /// Unless it `waits`, what the eye is about to need is found on other threads.
    void update(const glm::dvec3& eye, bool waits);

    /// Calls `visit(asteroid, presence)`. The presence falls from 1 to 0 towards the limit of sight.
    template <class Visit>
    void for_each(const glm::dvec3& eye, const Visit& visit) const {
        for (const Octave& octave : octaves_) {
            for (const Asteroid& asteroid : octave.asteroids) {
                const double presence =
                    (1 - glm::distance(asteroid.transform.translation, eye) / octave.reach) / fading_share;
                if (presence > 0) visit(asteroid, std::min(presence, 1.0));
            }
        }
    }

    /// The metres to which the smallest show, and the largest.
    [[nodiscard]] Range reach() const;

private:
    static constexpr double fading_share = 0.4;

    struct Octave {
        Range sizes;
        double reach = 0;
        /// Where the eye was when they were last asked for.
        std::optional<glm::dvec3> centre;
        std::vector<Asteroid> asteroids;
        std::future<std::vector<Asteroid>> coming;
    };

    Belt belt_;
    std::vector<Octave> octaves_;
};

/// Its autopilot flies north, and swerves round asteroids. Steering turns the autopilot off.
class Voyage {
public:
    Voyage(const Sector& sector, const Pace& pace);

    /// The camera stays outside every asteroid's ball.
    void advance(const Controls& controls, double seconds, const Neighbourhood& around);

    [[nodiscard]] Pose pose() const;

    bool autopilot = true;

private:
    /// Sideways, in shares of the speed.
    [[nodiscard]] glm::dvec3 swerve(const Neighbourhood& around, double speed) const;

    glm::dvec3 eye_;
    glm::dvec3 heading_ = {0, 0, -1};
    double pitch_ = 0;
    glm::dvec3 drift_ = {0, 0, 0};
    /// The metres that it keeps from any asteroid.
    double berth_;
    double speed_;
    double throttle_ = 1;
};

}  // namespace tafoni::viewer
