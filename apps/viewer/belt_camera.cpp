#include "viewer/belt_camera.h"

#include "viewer/futures.h"

namespace tafoni::viewer {
namespace {

/// An octave's visible distance is the radius of a ball that holds `asteroids_per_octave` of its asteroids,
/// but at most `max_visible_diameters` times its largest diameter.
constexpr double asteroids_per_octave = 15000;
constexpr double max_visible_diameters = 800;
/// A query extends this fraction past the visible distance, and is repeated once the eye has crossed half of
/// that margin.
constexpr double query_margin_fraction = 0.12;
constexpr double unit_ball_volume = 2 * full_turn / 3;  ///< 4 pi / 3.

/// The default speed passes about this many asteroids a second.
constexpr double default_passes_per_second = 0.7;
constexpr double avoidance_lookahead_seconds = 6;
/// The autopilot tries to pass an asteroid at this many of the asteroid's radii.
constexpr double passing_radii = 1.8;
/// The time constant with which the autopilot changes course.
constexpr double avoidance_response_seconds = 0.6;

/// The asteroids within `radius` of the eye. The query uses only the calling thread.
std::vector<Asteroid> asteroids_around(const Belt& belt, const glm::dvec3& eye, double radius,
                                       const Range& sizes) {
    std::vector<Asteroid> found = belt.asteroids_in(eye - radius, eye + radius, sizes, {make_executor(1)});
    std::erase_if(found, [&](const Asteroid& asteroid) {
        return glm::distance(asteroid.transform.translation, eye) > radius;
    });
    return found;
}

}  // namespace

NearbyAsteroids::NearbyAsteroids(Belt belt) : belt_(std::move(belt)) {
    const Range all = belt_.params().rock_size;
    for (int octave = 0; std::ldexp(all.low, octave) < all.high; ++octave) {
        const Range sizes = {std::ldexp(all.low, octave), std::ldexp(all.low, octave + 1)};
        const double density = belt_.density_above(sizes.low) - belt_.density_above(sizes.high);
        if (density <= 0) continue;
        octaves_.push_back({sizes, std::min(max_visible_diameters * sizes.high,
                                            std::cbrt(asteroids_per_octave / density / unit_ball_volume))});
    }
}

void NearbyAsteroids::update(const glm::dvec3& eye, bool is_blocking) {
    for (SizeOctave& octave : octaves_) {
        const double margin = query_margin_fraction * octave.visible_distance;
        if (!octave.pending.valid() && (!octave.centre || glm::distance(*octave.centre, eye) > margin / 2)) {
            octave.centre = eye;
            octave.pending = std::async(in_background, asteroids_around, belt_, eye,
                                        octave.visible_distance + margin, octave.sizes);
        }
    }
    for (SizeOctave& octave : octaves_) {
        if (is_blocking ? octave.pending.valid() : is_done(octave.pending))
            octave.asteroids = octave.pending.get();
    }
}

Range NearbyAsteroids::visible_distance() const {
    if (octaves_.empty()) return {1, 1};
    const auto [nearest, farthest] = std::ranges::minmax_element(octaves_, {}, &SizeOctave::visible_distance);
    return {nearest->visible_distance, farthest->visible_distance};
}

/// The default speed is proportional to the asteroids' mean spacing, density^(-1/3), which is capped at 100
/// times the largest diameter.
BeltCamera::BeltCamera(const Sector& sector, const AutopilotSpeed& autopilot_speed)
    : eye_(sector.place),
      min_clearance_(sector.belt.params().rock_size.low / 4),
      speed_(autopilot_speed.speed.value_or(default_passes_per_second *
                                            std::min(std::cbrt(1 / sector.belt.density_above(0)),
                                                     100 * sector.belt.params().rock_size.high))) {}

CameraPose BeltCamera::pose() const {
    return pose_of(eye_, heading_, {0, 1, 0}, pitch_);
}

glm::dvec3 BeltCamera::avoidance(const NearbyAsteroids& nearby, double speed) const {
    const glm::dvec3 forward = pose().forward;
    glm::dvec3 sum(0);
    nearby.for_each(eye_, [&](const Asteroid& asteroid, double /*visibility*/) {
        const glm::dvec3 offset = eye_ - asteroid.transform.translation;
        const double passing_distance = passing_radii * asteroid.transform.scale + min_clearance_;
        // The asteroid lies `ahead` metres along the course, which would pass `miss_distance` metres from its
        // centre.
        const double ahead = -glm::dot(offset, forward);
        const glm::dvec3 lateral_offset = offset + forward * ahead;
        const double miss_distance = glm::length(lateral_offset);
        if (ahead < 0 || ahead > avoidance_lookahead_seconds * speed + 2 * passing_distance ||
            miss_distance >= passing_distance || miss_distance == 0)
            return;
        // Steer away at about twice the slope that would just reach the passing distance.
        sum += lateral_offset / miss_distance *
               (2 * (passing_distance - miss_distance) / (ahead + passing_distance / 2));
    });
    return sum / std::max(glm::length(sum), 1.0);
}

void BeltCamera::advance(const CameraControls& controls, double seconds, const NearbyAsteroids& nearby) {
    throttle_ = adjusted_throttle(throttle_, controls.wheel);
    autopilot = autopilot && !controls.is_steering();
    const double speed = speed_ * throttle_;
    if (autopilot) {
        smoothed_avoidance_ += (avoidance(nearby, speed) - smoothed_avoidance_) *
                               std::min(seconds / avoidance_response_seconds, 1.0);
        eye_ += (pose().forward + smoothed_avoidance_) * (speed * seconds);
    } else {
        eye_ += apply_steering(controls, {0, 1, 0}, heading_, pitch_) * (speed * seconds);
    }
    // Push the eye out of any bounding sphere that it has entered. An asteroid's scale is its radius.
    nearby.for_each(eye_, [&](const Asteroid& asteroid, double /*visibility*/) {
        const glm::dvec3 offset = eye_ - asteroid.transform.translation;
        const double min_distance = asteroid.transform.scale + min_clearance_;
        if (const double distance = glm::length(offset); distance < min_distance && distance > 0)
            eye_ += offset * (min_distance / distance - 1);
    });
    eye_ = glm::clamp(eye_, -farthest_asteroid, farthest_asteroid);
}

}  // namespace tafoni::viewer
