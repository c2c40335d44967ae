#include "viewer/land_camera.h"

#include "core/math.h"
#include "geometry/outlines.h"
#include "product/viewpoint.h"

#include <cassert>

namespace tafoni::viewer {
namespace {

/// `refit` ignores a move of at most this fraction of the clearance, since that needs no other tiles.
constexpr double refit_tolerance = 0.2;
/// The camera's greatest height over a plane, in metres. From higher up, the edge of the drawn terrain would
/// show.
constexpr double plane_ceiling = 30000;
/// In radii of the planet: the height at which a descent starts, and the greatest height.
constexpr double orbit_height = 1.6;
constexpr double sphere_ceiling = 8;

/// Under manual control, the camera's speed is its clearance per second, but at least this many metres a
/// second.
constexpr double min_manual_speed = 4;

/// The speed in metres a second, height in metres above the ground, and pitch in radians while cruising.
constexpr double cruising_speed = 150;
constexpr double cruising_clearance = 300;
constexpr double cruising_pitch = -0.2;
/// The autopilot stays above the ground that it will reach after each of these times.
constexpr std::array terrain_lookahead_seconds = {1.5, 3.0, 5.0};
/// The time constant with which it changes height, pitch and rate of turn.
constexpr double cruise_response_seconds = 1.5;
/// The autopilot meanders. At time t, its rate of turn in radians a second is
///   weave_rate * sin(t / quick_weave_seconds) * cos(t / slow_weave_seconds).
constexpr double weave_rate = 0.035;
constexpr double quick_weave_seconds = 7;
constexpr double slow_weave_seconds = 17;
/// Ground ahead that is within this many metres of level is taken for water.
constexpr double water_flatness = 0.5;
/// Over water, the autopilot turns towards land. It probes the ground's height at `land_seek_angle` radians
/// to each side, at each of the distances, and turns right at this many radians a second:
///   land_seek_rate * clamp(sum of (right height - left height) / land_seek_full_rise, -1, 1).
constexpr double land_seek_rate = 0.1;
constexpr double land_seek_angle = 0.7;
constexpr std::array land_seek_distances = {2500.0, 7000.0};
constexpr double land_seek_full_rise = 30;

/// A descent slows as it falls. If the user gave a speed, that is the rate of fall at this height.
constexpr double descent_speed_height = 1000;
/// The descent starts nearly overhead and flattens into a glide. At height h over a planet of radius R, the
/// distance left to the destination is about
///   glide_ratio * h / (1 + glide_steepening * h / R).
constexpr double glide_ratio = 2.5;
constexpr double glide_steepening = 12;
/// The camera first looks at the planet's centre, and has turned to the destination by this height in radii.
constexpr double look_at_destination_radii = 0.3;
/// Between these heights in metres, it pitches up to `standing_pitch`, just below the horizon.
constexpr Range look_up_heights = {10, 20000};
constexpr double standing_pitch = -0.12;

/// In metres a second: on the autopilot, and under the keys.
constexpr double strolling_speed = 1.4;
constexpr double walking_speed = 3;
constexpr double swimming_height = 0.35;  ///< Of the eye, above deep water.
/// A stroller compares the ways this many radians to each side, and turns at up to this many a second.
constexpr double stroll_probe_angle = 0.3;
constexpr double stroll_turn_rate = 0.9;

/// Metres above the ground on a route that has no heights, which clears the trees.
constexpr double route_clearance = 60;
/// On a route the camera faces from where it was to where it will be, this many seconds each way.
constexpr double route_lead_seconds = 1.2;

/// An orbit starts with this pitch, which shows the horizon, and from no farther than the land looks its
/// best. On a planet it starts at `orbit_height`.
constexpr double first_orbit_pitch = -0.38;
constexpr double farthest_first_orbit = 14000;
/// From this many of its widths away, and with this pitch, all of the window shows.
constexpr double overview_widths = 1.9;
constexpr double overview_pitch = -0.75;
/// One that begins in flight circles the ground ahead, unless that is over this many clearances away.
constexpr double farthest_pivot_clearances = 8;
constexpr double least_first_orbit_distance = 60;

double overview_distance(const Window& window) {
    return overview_widths * window.spacing * std::max(window.width, window.height);
}

double clearance_of(const LandSubject& subject) {
    if (const std::optional<double> height = camera_height(subject.land.pictures)) return *height;
    if (const std::optional<Route>& route = subject.itinerary.route)
        return route->has_heights() ? eye_height : route_clearance;
    return subject.land.pictures.camera || subject.itinerary.travel == Travel::walk ? eye_height
                                                                                    : cruising_clearance;
}

double first_pitch_of(const LandSubject& subject) {
    if (subject.land.pictures.look) return math::radians(subject.land.pictures.look->y);
    return clearance_of(subject) <= eye_height || subject.itinerary.travel == Travel::walk
               ? standing_pitch / 2
               : cruising_pitch;
}

bool starts_in_orbit(const LandSubject& subject) {
    return subject.land.surface->datum().is_sphere() && !subject.land.pictures.camera &&
           subject.itinerary.travel == Travel::fly && !subject.itinerary.route;
}

}  // namespace

LandCamera::LandCamera(const LandSubject& subject, const AutopilotSpeed& autopilot_speed)
    : travel(subject.itinerary.travel),
      datum_(subject.land.surface->datum()),
      autopilot_speed_(autopilot_speed),
      footing_(datum_, subject.models),
      route_(subject.itinerary.route),
      point_at_(subject.land.point_at),
      route_yaw_(subject.land.pictures.look ? math::radians(subject.land.pictures.look->x) : 0),
      destination_(subject.land.place),
      destination_heading_(subject.heading),
      destination_ground_(subject.ground_height),
      cruising_clearance_(clearance_of(subject)),
      cruising_pitch_(first_pitch_of(subject)),
      is_parked_(subject.land.pictures.camera && !autopilot_speed.speed && !route_),
      eye_(datum_.at_height(destination_, destination_ground_ + cruising_clearance_)),
      heading_(destination_heading_),
      pitch_(cruising_pitch_),
      ground_height_(destination_ground_),
      descent_progress_(starts_in_orbit(subject) ? 0 : 1) {
    if (descent_progress_ < 1) descend(0, {});
    if (route_) follow_route(0, {});
    if (travel != Travel::orbit) return;
    orbit_destination(subject, first_orbit_pitch,
                      datum_.is_sphere()
                          ? orbit_height * datum_.radius
                          : std::min(overview_distance(subject.land.window) * 0.7, farthest_first_orbit));
}

void LandCamera::orbit_destination(const LandSubject& subject, double pitch, double distance) {
    travel = Travel::orbit;
    orbit_.emplace(datum_, datum_.at_height(subject.land.place, subject.ground_height), subject.heading,
                   pitch, distance, ceiling());
    orbit({}, 0, {});
}

void LandCamera::show_window(const LandSubject& subject) {
    orbit_destination(subject, overview_pitch, overview_distance(subject.land.window));
}

double LandCamera::ceiling() const {
    return datum_.is_sphere() ? sphere_ceiling * datum_.radius : plane_ceiling;
}

void LandCamera::begin_orbit(const Frame& frame) {
    const auto [eye, forward, up] = pose();
    const double distance = std::max(
        std::min(cast_ray(frame, eye, forward).value_or(INFINITY), farthest_pivot_clearances * clearance()),
        least_first_orbit_distance);
    orbit_.emplace(datum_, eye + forward * distance, heading_, std::min(pitch_, cruising_pitch), distance,
                   ceiling());
}

void LandCamera::end_orbit() {
    if (is_walking()) {
        eye_ = orbit_.value().pivot();
        pitch_ = standing_pitch / 2;
    }
    orbit_.reset();
}

void LandCamera::orbit(CameraControls controls, double seconds, const Frame& frame) {
    LandOrbit& circling = orbit_.value();
    if (autopilot) controls.turn.x += full_turn * seconds / autopilot_speed_.seconds;
    circling.advance(controls, seconds, ground_at_pivot(frame));
    const CameraPose seen = circling.pose();
    const glm::dvec3 up = datum_.vertical_at(seen.eye);
    eye_ = seen.eye;
    // Looking down, the picture's top shows the heading better than its middle does.
    heading_ = horizontal_direction(seen.forward + seen.up, up);
    pitch_ = std::asin(std::clamp(glm::dot(seen.forward, up), -1.0, 1.0));
}

double LandCamera::ground_at_pivot(const Frame& frame) const {
    const glm::dvec3& pivot = orbit_.value().pivot();
    return ground_height_at(frame, pivot, datum_.height_of(pivot));
}

bool LandCamera::is_settling(const Frame& drawn) const {
    return orbit_ && orbit_->is_settling(ground_at_pivot(drawn));
}

CameraPose LandCamera::pose() const {
    const glm::dvec3 up = datum_.vertical_at(eye_);
    return pose_of(eye_ + up * temporary_lift_, heading_, up, pitch_);
}

double LandCamera::ground_height_at(const Frame& frame, const glm::dvec3& position, double fallback) const {
    return footing_.height_at(frame, position).value_or(fallback);
}

void LandCamera::take_step(const glm::dvec3& step, const Frame& frame) {
    eye_ = footing_.after_step(frame, datum_.at_height(eye_, ground_height_), step);
}

void LandCamera::steer(const CameraControls& controls, double seconds, const Frame& frame) {
    const glm::dvec3 up = datum_.vertical_at(eye_);
    const glm::dvec3 direction = apply_steering(controls, up, heading_, pitch_);
    climb_rate_ = 0;
    if (is_walking()) {
        const glm::dvec3 level = glm::cross(heading_, up) * controls.move.x + heading_ * controls.move.z;
        return take_step(level * (walking_speed * throttle_ * seconds), frame);
    }
    eye_ += direction * (std::max(clearance(), min_manual_speed) * throttle_ * seconds);
}

void LandCamera::stroll(double seconds, const Frame& frame) {
    const glm::dvec3 up = datum_.vertical_at(eye_);
    const auto hindrance = [&](double angle) {
        return footing_.hindrance(frame, datum_.at_height(eye_, ground_height_), yawed(heading_, up, angle));
    };
    const double rightwards = hindrance(-stroll_probe_angle) - hindrance(stroll_probe_angle);
    // With something straight ahead, the walker turns even if both sides are alike.
    const double wanted = rightwards + std::copysign(hindrance(0), rightwards + turn_rate_);
    turn_rate_ += (stroll_turn_rate * std::tanh(wanted / 2) - turn_rate_) * std::min(3 * seconds, 1.0);
    heading_ = yawed(heading_, up, turn_rate_ * seconds);
    take_step(heading_ * (autopilot_speed_.speed.value_or(strolling_speed) * throttle_ * seconds), frame);
}

void LandCamera::follow_route(double seconds, const Frame& frame) {
    assert(route_);
    const double speed =
        autopilot_speed_.speed.value_or(route_->length() / autopilot_speed_.seconds) * throttle_;
    const bool is_starting = route_distance_ == 0;
    route_distance_ = std::min(route_distance_ + speed * seconds, route_->length());
    const auto ahead = [&](double metres) {
        return point_at_(from_above(route_->at(route_distance_ + metres)));
    };
    double highest = ground_height_at(frame, ahead(0), ground_height_);
    for (const double lookahead : terrain_lookahead_seconds)
        highest = std::max(highest, ground_height_at(frame, ahead(speed * lookahead), highest));
    eye_ = datum_.at_height(ahead(0), route_->has_heights() ? route_->at(route_distance_).y
                                      : is_starting         ? highest + cruising_clearance_
                                                            : datum_.height_of(eye_));
    if (!route_->has_heights()) climb_towards(highest, seconds);

    const glm::dvec3 up = datum_.vertical_at(eye_);
    const double lead = std::clamp(speed * route_lead_seconds, route_->length() / 1000, route_->length() / 8);
    // Where the route doubles back exactly, the camera keeps its heading.
    if (const glm::dvec3 way = ahead(lead) - ahead(-lead); glm::length(way) > 1e-3 * lead)
        heading_ = yawed(horizontal_direction(way, up), up, route_yaw_);
}

void LandCamera::climb_towards(double ground, double seconds) {
    // A critically damped spring.
    const double height = datum_.height_of(eye_);
    const double force = (ground + cruising_clearance_ - height) / cruise_response_seconds - 2 * climb_rate_;
    climb_rate_ += force * seconds / cruise_response_seconds;
    eye_ = datum_.at_height(eye_, height + climb_rate_ * seconds);
}

double LandCamera::autopilot_turn_rate(const Frame& frame) const {
    const glm::dvec3 up = datum_.vertical_at(eye_);
    const auto rise = [&](double angle, double distance) {
        return ground_height_at(frame, eye_ + yawed(heading_, up, angle) * distance, ground_height_) -
               ground_height_;
    };
    const double weaving =
        weave_rate * std::sin(time_ / quick_weave_seconds) * std::cos(time_ / slow_weave_seconds);
    if (std::abs(rise(0, land_seek_distances.front())) > water_flatness) return weaving;
    double rise_to_right = 0;
    for (const double distance : land_seek_distances)
        rise_to_right += rise(land_seek_angle, distance) - rise(-land_seek_angle, distance);
    return weaving + land_seek_rate * std::clamp(rise_to_right / land_seek_full_rise, -1.0, 1.0);
}

void LandCamera::follow_ground(double seconds, const Frame& frame) {
    const double speed = autopilot_speed_.speed.value_or(cruising_speed) * throttle_;
    double highest = ground_height_;
    for (const double ahead : terrain_lookahead_seconds)
        highest =
            std::max(highest, ground_height_at(frame, eye_ + heading_ * (speed * ahead), ground_height_));
    turn_rate_ += (autopilot_turn_rate(frame) - turn_rate_) * seconds / cruise_response_seconds;
    heading_ = yawed(heading_, datum_.vertical_at(eye_), turn_rate_ * seconds);
    pitch_ += (cruising_pitch_ - pitch_) * seconds / cruise_response_seconds;
    eye_ = datum_.at_height(eye_ + heading_ * (speed * seconds), datum_.height_of(eye_));
    climb_towards(highest, seconds);
}

void LandCamera::descend(double seconds, const Frame& frame) {
    // The height falls exponentially with time.
    const double log_height_ratio = std::log(orbit_height * datum_.radius / eye_height);
    const double rate = autopilot_speed_.speed
                            ? *autopilot_speed_.speed / descent_speed_height / log_height_ratio
                            : 1 / autopilot_speed_.seconds;
    descent_progress_ = std::min(descent_progress_ + rate * throttle_ * seconds, 1.0);
    const double height = eye_height * std::exp(log_height_ratio * (1 - descent_progress_));

    const glm::dvec3 destination_up = datum_.vertical_at(destination_);
    const double height_in_radii = height / datum_.radius;
    // `nadir` is the point under the camera. Seen from the planet's centre, it is `angle` radians short of
    // the destination.
    const double angle =
        glide_ratio * (height - eye_height) / datum_.radius / (1 + glide_steepening * height_in_radii);
    const glm::dvec3 nadir = pitched(destination_up, -destination_heading_, angle) * datum_.radius;
    destination_ground_ = ground_height_at(frame, destination_, destination_ground_);
    // `height` is measured from the ground at the destination. That base is raised if the camera would
    // otherwise clear the ground under it by less than about half of `height`.
    const double base_height = std::max(
        destination_ground_, ground_height_at(frame, nadir, ground_height_) - (height - eye_height) / 2);
    eye_ = datum_.at_height(nadir, base_height + height);
    heading_ = pitched(destination_heading_, destination_up, angle);

    // The camera looks at the planet's centre, then at the destination, and then at the horizon.
    const double pitch_to_destination =
        -std::atan2(height + datum_.radius * (1 - std::cos(angle)), datum_.radius * std::sin(angle));
    pitch_ = math::mix(pitch_to_destination, -max_pitch,
                       math::smoothstep(look_at_destination_radii, orbit_height, height_in_radii));
    pitch_ = math::mix(
        pitch_, standing_pitch,
        math::smoothstep(std::log(look_up_heights.high), std::log(look_up_heights.low), std::log(height)));
    autopilot = descent_progress_ < 1;
}

void LandCamera::advance(const CameraControls& controls, double seconds, const Frame& drawn) {
    time_ += seconds;
    if (travel != Travel::orbit) throttle_ = adjusted_throttle(throttle_, controls.wheel);
    if (controls.is_steering()) autopilot = false;
    if (controls.is_steering() || travel != Travel::fly) descent_progress_ = 1;
    was_descending_ = autopilot && descent_progress_ < 1;
    if (orbit_.has_value() != (travel == Travel::orbit)) orbit_ ? end_orbit() : begin_orbit(drawn);
    if (orbit_) {
        orbit(controls, seconds, drawn);
    } else if (!autopilot) {
        steer(controls, seconds, drawn);
    } else if (was_descending_) {
        descend(seconds, drawn);
    } else if (route_) {
        follow_route(seconds, drawn);
    } else if (!is_parked_) {
        is_walking() ? stroll(seconds, drawn) : follow_ground(seconds, drawn);
    }
    clamp_altitude(drawn, controls.is_steering());
}

bool LandCamera::refit(const Frame& drawn) {
    const glm::dvec3 before = pose().eye;
    if (was_descending_) descend(0, drawn);
    if (autopilot && route_ && !orbit_) follow_route(0, drawn);
    clamp_altitude(drawn, false);
    return glm::distance(pose().eye, before) >
           (is_parked_ || is_walking() ? 0.01 : refit_tolerance) * clearance();
}

void LandCamera::clamp_altitude(const Frame& drawn, bool is_steered) {
    ground_height_ = ground_height_at(drawn, eye_, ground_height_);
    heading_ = horizontal_direction(heading_, datum_.vertical_at(eye_));
    if (is_walking()) {
        const double depth = Footing::water_depth_at(drawn, datum_.at_height(eye_, ground_height_));
        eye_ = datum_.at_height(eye_, ground_height_ + std::max(eye_height - depth, swimming_height));
        temporary_lift_ = 0;
        return;
    }
    // A parked camera settles as finer ground arrives.
    if (is_parked_ && autopilot && !orbit_)
        eye_ = datum_.at_height(eye_, ground_height_ + cruising_clearance_);
    const double height = orbit_ ? datum_.height_of(eye_) : std::min(datum_.height_of(eye_), ceiling());
    temporary_lift_ = std::max(ground_height_ + eye_height - height, 0.0);
    // A lift caused by ground that is still too coarse (`coarseness` above 1) is temporary, unless the user
    // is steering.
    const bool keeps_lift = is_steered || drawn.coarseness <= 1;
    eye_ = datum_.at_height(eye_, height + (keeps_lift ? std::exchange(temporary_lift_, 0) : 0));
}

}  // namespace tafoni::viewer
