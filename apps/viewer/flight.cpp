#include "viewer/flight.h"

#include "core/math.h"

namespace tafoni::viewer {
namespace {

constexpr double standing_height = 1.7;
/// A move of no more than this share of the clearance calls for no other tiles.
constexpr double slight_move = 0.2;
/// No ground is higher than this. Nor does the camera rise higher over a plane, whose horizon is not far
/// enough.
constexpr double plane_ceiling = 30000;
/// In radii.
constexpr double orbit_height = 1.6;
constexpr double sphere_ceiling = 8;

/// Flown by hand, the camera covers its clearance in about a second.
constexpr double least_speed = 4;

constexpr double cruising_speed = 150;
constexpr double cruising_clearance = 300;
constexpr double cruising_pitch = -0.2;
/// The autopilot heeds the ground so many seconds ahead, and takes about so long to reach a new height.
constexpr std::array seconds_ahead = {1.5, 3.0, 5.0};
constexpr double response_seconds = 1.5;
/// It weaves by up to so many radians a second, as the product of two waves that take these seconds a radian.
constexpr double weave = 0.035;
constexpr double quick_weave_seconds = 7;
constexpr double slow_weave_seconds = 17;
/// Ground ahead that is within so many metres of level is taken for water.
constexpr double water_unevenness = 0.5;
/// Over water it turns up to this fast, towards whichever side has higher land at this angle and these
/// distances. So many metres of difference, summed over the distances, bring the full rate.
constexpr double homing = 0.1;
constexpr double homing_angle = 0.7;
constexpr std::array homing_distances = {2500.0, 7000.0};
constexpr double full_lure = 30;

/// The speed that the user gives a descent is that of its fall at this height.
constexpr double paced_height = 1000;
/// Low down, a descent covers so many metres of ground for each that it falls. Its offset from the goal is
/// halved at one radius over `glide_steepening`, so that it starts nearly overhead.
constexpr double glide_ratio = 2.5;
constexpr double glide_steepening = 12;
/// By this height in radii its gaze has left the planet's centre for the goal. Between these heights in
/// metres it rises to the horizon.
constexpr double goal_gaze_radii = 0.3;
constexpr Range rising_gaze = {10, 20000};
constexpr double standing_pitch = -0.12;

}  // namespace

Flight::Flight(const Country& country, const Pace& pace)
    : datum_(country.land.surface->datum()),
      pace_(pace),
      goal_(country.land.place),
      goal_heading_(country.heading),
      goal_ground_(country.ground),
      eye_(datum_.at_height(goal_, goal_ground_ + cruising_clearance)),
      heading_(goal_heading_),
      pitch_(cruising_pitch),
      ground_(goal_ground_),
      descended_(datum_.is_sphere() ? 0 : 1) {
    if (datum_.is_sphere()) descend(0, {});
}

Pose Flight::pose() const {
    const glm::dvec3 up = datum_.vertical_at(eye_);
    return pose_of(eye_ + up * lift_, heading_, up, pitch_);
}

double Flight::ground_at(const Frame& frame, const glm::dvec3& position, double otherwise) const {
    const double top = std::max(datum_.height_of(eye_), 0.0) + 4 * plane_ceiling;
    return top - cast_ray(frame, datum_.at_height(position, top), -datum_.vertical_at(position))
                     .value_or(top - otherwise);
}

void Flight::steer(const Controls& controls, double seconds) {
    const glm::dvec3 way = steered(controls, datum_.vertical_at(eye_), heading_, pitch_);
    eye_ += way * (std::max(clearance(), least_speed) * throttle_ * seconds);
    climb_rate_ = 0;
}

double Flight::wanted_turn(const Frame& frame) const {
    const glm::dvec3 up = datum_.vertical_at(eye_);
    const auto rise = [&](double angle, double distance) {
        return ground_at(frame, eye_ + turned(heading_, up, angle) * distance, ground_) - ground_;
    };
    const double weaving =
        weave * std::sin(time_ / quick_weave_seconds) * std::cos(time_ / slow_weave_seconds);
    if (std::abs(rise(0, homing_distances.front())) > water_unevenness) return weaving;
    double lure = 0;
    for (const double distance : homing_distances)
        lure += rise(homing_angle, distance) - rise(-homing_angle, distance);
    return weaving + homing * std::clamp(lure / full_lure, -1.0, 1.0);
}

void Flight::follow_ground(double seconds, const Frame& frame) {
    const double speed = pace_.speed.value_or(cruising_speed) * throttle_;
    double highest = ground_;
    for (const double ahead : seconds_ahead)
        highest = std::max(highest, ground_at(frame, eye_ + heading_ * (speed * ahead), ground_));
    // A critically damped spring.
    const double height = datum_.height_of(eye_);
    const double pull = (highest + cruising_clearance - height) / response_seconds - 2 * climb_rate_;
    climb_rate_ += pull * seconds / response_seconds;

    turn_rate_ += (wanted_turn(frame) - turn_rate_) * seconds / response_seconds;
    heading_ = turned(heading_, datum_.vertical_at(eye_), turn_rate_ * seconds);
    pitch_ += (cruising_pitch - pitch_) * seconds / response_seconds;
    eye_ = datum_.at_height(eye_ + heading_ * (speed * seconds), height + climb_rate_ * seconds);
}

void Flight::descend(double seconds, const Frame& frame) {
    // The height shrinks by the same share every second.
    const double foldings = std::log(orbit_height * datum_.radius / standing_height);
    const double rate = pace_.speed ? *pace_.speed / paced_height / foldings : 1 / pace_.seconds;
    descended_ = std::min(descended_ + rate * throttle_ * seconds, 1.0);
    const double height = standing_height * std::exp(foldings * (1 - descended_));

    const glm::dvec3 goal_up = datum_.vertical_at(goal_);
    const double radii = height / datum_.radius;
    const double angle =
        glide_ratio * (height - standing_height) / datum_.radius / (1 + glide_steepening * radii);
    const glm::dvec3 below = pitched(goal_up, -goal_heading_, angle) * datum_.radius;
    goal_ground_ = ground_at(frame, goal_, goal_ground_);
    const double base =
        std::max(goal_ground_, ground_at(frame, below, ground_) - (height - standing_height) / 2);
    eye_ = datum_.at_height(below, base + height);
    heading_ = pitched(goal_heading_, goal_up, angle);

    // From the planet's centre, to the goal, to the horizon.
    const double to_goal =
        -std::atan2(height + datum_.radius * (1 - std::cos(angle)), datum_.radius * std::sin(angle));
    pitch_ = math::mix(to_goal, -steepest_pitch, math::smoothstep(goal_gaze_radii, orbit_height, radii));
    pitch_ =
        math::mix(pitch_, standing_pitch,
                  math::smoothstep(std::log(rising_gaze.high), std::log(rising_gaze.low), std::log(height)));
    autopilot = descended_ < 1;
}

void Flight::advance(const Controls& controls, double seconds, const Frame& ground) {
    time_ += seconds;
    throttle_ = throttled(throttle_, controls.wheel);
    if (controls.steers()) {
        autopilot = false;
        descended_ = 1;
    }
    was_descending_ = autopilot && descended_ < 1;
    if (!autopilot) {
        steer(controls, seconds);
    } else if (was_descending_) {
        descend(seconds, ground);
    } else {
        follow_ground(seconds, ground);
    }
    keep_above(ground, controls.steers());
}

bool Flight::refit(const Frame& ground) {
    const glm::dvec3 before = pose().eye;
    if (was_descending_) descend(0, ground);
    keep_above(ground, false);
    return glm::distance(pose().eye, before) > slight_move * clearance();
}

void Flight::keep_above(const Frame& ground, bool is_steered) {
    ground_ = ground_at(ground, eye_, ground_);
    const double ceiling = datum_.is_sphere() ? sphere_ceiling * datum_.radius : plane_ceiling;
    const double height = std::min(datum_.height_of(eye_), ceiling);
    lift_ = std::max(ground_ + standing_height - height, 0.0);
    const bool is_for_good = is_steered || ground.coarseness <= 1;
    eye_ = datum_.at_height(eye_, height + (is_for_good ? std::exchange(lift_, 0) : 0));
    heading_ = level_part(heading_, datum_.vertical_at(eye_));
}

}  // namespace tafoni::viewer
