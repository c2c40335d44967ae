#include "viewer/voyage.h"

#include "viewer/futures.h"

namespace tafoni::viewer {
namespace {

/// An octave shows out to where so many lie within, or to so many of its sizes.
constexpr double octave_count = 15000;
constexpr double farthest_sizes = 800;
/// It is found out to this share more, and again once the eye has gone half of that.
constexpr double spare_share = 0.12;
constexpr double unit_ball_volume = 2 * full_turn / 3;

/// Unless told, the camera passes about so many asteroids a second, and looks so many seconds ahead.
constexpr double usual_passes = 0.7;
constexpr double lookout_seconds = 6;
/// It tries to pass at so many radii, and takes about so many seconds to change course.
constexpr double passing_radii = 1.8;
constexpr double response_seconds = 0.6;

/// On the calling thread alone.
std::vector<Asteroid> asteroids_around(const Belt& belt, const glm::dvec3& eye, double reach,
                                       const Range& sizes) {
    std::vector<Asteroid> found = belt.asteroids_in(eye - reach, eye + reach, sizes, {make_executor(1)});
    std::erase_if(found, [&](const Asteroid& asteroid) {
        return glm::distance(asteroid.transform.translation, eye) > reach;
    });
    return found;
}

}  // namespace

Neighbourhood::Neighbourhood(Belt belt) : belt_(std::move(belt)) {
    const Range all = belt_.params().rock_size;
    for (int octave = 0; std::ldexp(all.low, octave) < all.high; ++octave) {
        const Range sizes = {std::ldexp(all.low, octave), std::ldexp(all.low, octave + 1)};
        const double density = belt_.density_above(sizes.low) - belt_.density_above(sizes.high);
        if (density <= 0) continue;
        octaves_.push_back({sizes, std::min(farthest_sizes * sizes.high,
                                            std::cbrt(octave_count / density / unit_ball_volume))});
    }
}

void Neighbourhood::update(const glm::dvec3& eye, bool waits) {
    for (Octave& octave : octaves_) {
        const double spare = spare_share * octave.reach;
        if (!octave.coming.valid() && (!octave.centre || glm::distance(*octave.centre, eye) > spare / 2)) {
            octave.centre = eye;
            octave.coming = std::async(std::launch::async, asteroids_around, belt_, eye, octave.reach + spare,
                                       octave.sizes);
        }
    }
    for (Octave& octave : octaves_) {
        if (waits ? octave.coming.valid() : is_done(octave.coming)) octave.asteroids = octave.coming.get();
    }
}

Range Neighbourhood::reach() const {
    if (octaves_.empty()) return {1, 1};
    const auto [nearest, farthest] = std::ranges::minmax_element(octaves_, {}, &Octave::reach);
    return {nearest->reach, farthest->reach};
}

Voyage::Voyage(const Sector& sector, const Pace& pace)
    : eye_(sector.place),
      berth_(sector.belt.params().rock_size.low / 4),
      speed_(pace.speed.value_or(usual_passes * std::min(std::cbrt(1 / sector.belt.density_above(0)),
                                                         100 * sector.belt.params().rock_size.high))) {}

Pose Voyage::pose() const {
    return pose_of(eye_, heading_, {0, 1, 0}, pitch_);
}

glm::dvec3 Voyage::swerve(const Neighbourhood& around, double speed) const {
    const glm::dvec3 forward = pose().forward;
    glm::dvec3 sum(0);
    around.for_each(eye_, [&](const Asteroid& asteroid, double /*presence*/) {
        const glm::dvec3 from = eye_ - asteroid.transform.translation;
        const double berth = passing_radii * asteroid.transform.scale + berth_;
        const double ahead = -glm::dot(from, forward);
        const glm::dvec3 beside = from + forward * ahead;
        const double miss = glm::length(beside);
        if (ahead < 0 || ahead > lookout_seconds * speed + 2 * berth || miss >= berth || miss == 0) return;
        sum += beside / miss * (2 * (berth - miss) / (ahead + berth / 2));
    });
    return sum / std::max(glm::length(sum), 1.0);
}

void Voyage::advance(const Controls& controls, double seconds, const Neighbourhood& around) {
    throttle_ = throttled(throttle_, controls.wheel);
    autopilot = autopilot && !controls.steers();
    const double speed = speed_ * throttle_;
    if (autopilot) {
        drift_ += (swerve(around, speed) - drift_) * std::min(seconds / response_seconds, 1.0);
        eye_ += (pose().forward + drift_) * (speed * seconds);
    } else {
        eye_ += steered(controls, {0, 1, 0}, heading_, pitch_) * (speed * seconds);
    }
    around.for_each(eye_, [&](const Asteroid& asteroid, double /*presence*/) {
        const glm::dvec3 from = eye_ - asteroid.transform.translation;
        const double least = asteroid.transform.scale + berth_;
        if (const double distance = glm::length(from); distance < least && distance > 0)
            eye_ += from * (least / distance - 1);
    });
    eye_ = glm::clamp(eye_, -farthest_asteroid, farthest_asteroid);
}

}  // namespace tafoni::viewer
