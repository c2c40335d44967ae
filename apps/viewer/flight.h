#pragma once

#include <tafoni/stream/frame.h>

#include "viewer/pose.h"
#include "viewer/subject.h"

namespace tafoni::viewer {

/// A camera over land. Its autopilot descends from orbit to a planet's ground, and otherwise follows the
/// ground. Steering turns the autopilot off.
class Flight {
public:
    Flight(const Country& country, const Pace& pace);

    /// `ground` is what was last drawn, which the camera stays above.
    void advance(const Controls& controls, double seconds, const Frame& ground);

    /// Ends the last step again, over finer ground. False if that hardly moves the camera.
    bool refit(const Frame& ground);

    [[nodiscard]] Pose pose() const;
    /// Metres above the ground.
    [[nodiscard]] double clearance() const { return datum_.height_of(eye_) + lift_ - ground_; }

    bool autopilot = true;

private:
    /// `otherwise` where nothing is drawn yet.
    [[nodiscard]] double ground_at(const Frame& frame, const glm::dvec3& position, double otherwise) const;
    void steer(const Controls& controls, double seconds);
    /// The radians a second by which the autopilot would turn to the right.
    [[nodiscard]] double wanted_turn(const Frame& frame) const;
    void follow_ground(double seconds, const Frame& frame);
    void descend(double seconds, const Frame& frame);
    void keep_above(const Frame& ground, bool is_steered);

    Datum datum_;
    Pace pace_;
    glm::dvec3 goal_;
    glm::dvec3 goal_heading_;
    double goal_ground_;

    glm::dvec3 eye_;
    glm::dvec3 heading_;
    double pitch_;
    /// The height of the ground under the eye.
    double ground_;
    /// Ground that is still coarse raises the camera by so much, until its detail has come.
    double lift_ = 0;
    double climb_rate_ = 0;
    double turn_rate_ = 0;
    double throttle_ = 1;
    double time_ = 0;
    /// The share of the descent that is done. There is none to do on a plane.
    double descended_;
    bool was_descending_ = false;
};

}  // namespace tafoni::viewer
