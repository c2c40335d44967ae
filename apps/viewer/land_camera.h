// The viewer's camera that flies, walks or orbits over land: a planet, or endless terrain on a plane. Lengths
// are in metres, and heights are above the datum (the plane or sphere at height 0). A `Frame` is the set of
// terrain meshes drawn in one frame, which grow finer as tiles stream in.
#pragma once

#include <tafoni/stream/frame.h>

#include "viewer/camera.h"
#include "viewer/footing.h"
#include "viewer/land_orbit.h"
#include "viewer/subject.h"

namespace tafoni::viewer {

/// The autopilot follows a route, or strolls, or descends from orbit to a planet's ground, or cruises.
/// Steering turns the autopilot off.
class LandCamera {
public:
    LandCamera(const LandSubject& subject, const AutopilotSpeed& autopilot_speed);

    /// `drawn` is the last frame drawn. The camera stays above its triangles.
    void advance(const CameraControls& controls, double seconds, const Frame& drawn);

    /// Recomputes the camera's height after finer ground has loaded. Returns true if the camera moved so far
    /// that the terrain must be updated again.
    bool refit(const Frame& drawn);

    /// Whether an orbit is still easing onto the ground of `drawn`.
    [[nodiscard]] bool is_settling(const Frame& drawn) const;

    [[nodiscard]] CameraPose pose() const;
    /// Metres above the ground.
    [[nodiscard]] double clearance() const {
        return datum_.height_of(eye_) + temporary_lift_ - ground_height_;
    }

    /// Goes to orbit the land's window, from where all of it shows.
    void show_window(const LandSubject& subject);

    /// Keeps the camera out of the trunks and boulders of regenerated land.
    void set_models(std::span<const Model> models) { footing_ = Footing(datum_, models); }

    bool autopilot = true;
    /// It may be changed between frames.
    Travel travel;

private:
    [[nodiscard]] bool is_walking() const { return travel == Travel::walk; }
    [[nodiscard]] double ceiling() const;
    void orbit_destination(const LandSubject& subject, double pitch, double distance);
    /// Begins to circle the ground ahead.
    void begin_orbit(const Frame& frame);
    /// Stays where it is or, to walk, goes to what it was circling.
    void end_orbit();
    void orbit(CameraControls controls, double seconds, const Frame& frame);
    [[nodiscard]] double ground_at_pivot(const Frame& frame) const;
    /// The height of the frame's triangles above or below `position`, or `fallback` where no ground is drawn
    /// yet.
    [[nodiscard]] double ground_height_at(const Frame& frame, const glm::dvec3& position,
                                          double fallback) const;
    void steer(const CameraControls& controls, double seconds, const Frame& frame);
    void take_step(const glm::dvec3& step, const Frame& frame);
    /// In radians a second, positive to the right.
    [[nodiscard]] double autopilot_turn_rate(const Frame& frame) const;
    /// One step of the autopilot: `follow_ground` cruises over the terrain, `descend` comes down from orbit,
    /// and `stroll` walks ahead round what is in the way.
    void follow_ground(double seconds, const Frame& frame);
    void descend(double seconds, const Frame& frame);
    void stroll(double seconds, const Frame& frame);
    void follow_route(double seconds, const Frame& frame);
    /// Moves the eye towards `cruising_clearance_` above `ground`.
    void climb_towards(double ground, double seconds);
    /// Keeps the eye between standing height and a ceiling, and its heading horizontal.
    void clamp_altitude(const Frame& drawn, bool is_steered);

    Datum datum_;
    AutopilotSpeed autopilot_speed_;
    Footing footing_;
    std::optional<LandOrbit> orbit_;  ///< While it orbits, this sets the eye.
    std::optional<Route> route_;
    decltype(Land::point_at) point_at_;
    double route_distance_ = 0;
    double route_yaw_ = 0;  ///< Radians from the way ahead to the camera's heading.
    /// Where a descent ends and a flight over a plane begins: a point on the datum, the heading there, and
    /// the ground's height there.
    glm::dvec3 destination_;
    glm::dvec3 destination_heading_;
    double destination_ground_;

    /// The metres above the ground, and the pitch in radians, that the autopilot keeps.
    double cruising_clearance_;
    double cruising_pitch_;
    /// Whether it was given a place, where it stays unless it was given a speed too.
    bool is_parked_;

    glm::dvec3 eye_;
    glm::dvec3 heading_;  ///< A horizontal unit vector.
    double pitch_;        ///< Radians above the horizontal.
    /// The height of the ground under the eye.
    double ground_height_;
    /// Extra metres of height that keep the camera above ground that is still coarse. They are kept out of
    /// `eye_`, so that the camera sinks back once finer tiles arrive.
    double temporary_lift_ = 0;
    double climb_rate_ = 0;  ///< Metres a second.
    double turn_rate_ = 0;   ///< Radians a second, positive to the right.
    double throttle_ = 1;    ///< Multiplies the speed. The mouse wheel sets it.
    double time_ = 0;        ///< Seconds since the start.
    /// From 0 in orbit to 1 on the ground. Always 1 on a plane.
    double descent_progress_;
    bool was_descending_ = false;
};

}  // namespace tafoni::viewer
