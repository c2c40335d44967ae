#include "viewer/flight.h"

#include "core/math.h"

namespace tafoni::viewer {
namespace {

constexpr double standing_height = 1.7;
/// As a share of the clearance.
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
/// It weaves by up to so many radians a second.
constexpr double weave = 0.035;
/// Over water it turns this fast, towards whichever side has higher land at these distances.
constexpr double homing = 0.1;
constexpr std::array homing_distances = {2500.0, 7000.0};

/// Low down, a descent covers so many metres of ground for each that it falls.
constexpr double glide_ratio = 2.5;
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
    return {eye_ + up * lift_, pitched(heading_, up, pitch_), pitched(heading_, up, pitch_ + full_turn / 4)};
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
    const double weaving = weave * std::sin(time_ / 7) * std::cos(time_ / 17);
    if (std::abs(rise(0, homing_distances.front())) > 0.5) return weaving;
    double lure = 0;
    for (const double distance : homing_distances) lure += rise(0.7, distance) - rise(-0.7, distance);
    return weaving + homing * std::clamp(lure / 30, -1.0, 1.0);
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
    const double rate = pace_.speed ? *pace_.speed / 1000 / foldings : 1 / pace_.seconds;
    descended_ = std::min(descended_ + rate * throttle_ * seconds, 1.0);
    const double height = standing_height * std::exp(foldings * (1 - descended_));

    const glm::dvec3 goal_up = datum_.vertical_at(goal_);
    const double radii = height / datum_.radius;
    const double angle = glide_ratio * (height - standing_height) / datum_.radius / (1 + 12 * radii);
    const glm::dvec3 below = pitched(goal_up, -goal_heading_, angle) * datum_.radius;
    goal_ground_ = ground_at(frame, goal_, goal_ground_);
    const double base =
        std::max(goal_ground_, ground_at(frame, below, ground_) - (height - standing_height) / 2);
    eye_ = datum_.at_height(below, base + height);
    heading_ = pitched(goal_heading_, goal_up, angle);

    // From the planet's centre, to the goal, to the horizon.
    const double to_goal =
        -std::atan2(height + datum_.radius * (1 - std::cos(angle)), datum_.radius * std::sin(angle));
    pitch_ = math::mix(to_goal, -steepest_pitch, math::smoothstep(0.3, orbit_height, radii));
    pitch_ = math::mix(pitch_, standing_pitch,
                       math::smoothstep(std::log(20000.0), std::log(10.0), std::log(height)));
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
