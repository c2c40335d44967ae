#include "plant/skeleton.h"

#include "core/math.h"

#include <cassert>
#include <cmath>

namespace tafoni::plant {
namespace {

/// radius ~ pipes^(1 / exponent). Leonardo's rule has 2, and measured trees have up to about 2.5.
constexpr double pipe_exponent = 2.25;
/// The pipes of shed twigs that wood gains over the whole length of the plant, for each living spray. They
/// make a bare trunk or limb taper.
constexpr double shed_pipes = 0.9;

}  // namespace

glm::dvec3 Spray::direction_at(double t) const {
    return direction * math::cos(bend * t) - normal * math::sin(bend * t);
}

glm::dvec3 Spray::point_at(double t) const {
    // The chord of a circular arc runs along the tangent at the arc's middle.
    const double half_angle = bend * t / 2;
    const double shortening = std::abs(half_angle) < 1e-6 ? 1 : math::sin(half_angle) / half_angle;
    return base + direction_at(t / 2) * (length * t * shortening);
}

glm::dvec3 Skeleton::heading(int joint) const {
    const Joint& end = joints[joint];
    return end.parent == no_joint ? upwards : math::normalize(end.position - joints[end.parent].position);
}

glm::dvec3 direction_from(double azimuth, double elevation) {
    const double level = math::cos(elevation);
    return {level * math::cos(azimuth), math::sin(elevation), level * math::sin(azimuth)};
}

void add_trunk(Skeleton& skeleton, double height, double step, double crookedness, RandomStream& random) {
    const int steps = std::max(static_cast<int>(std::lround(height / step)), 1);
    // The lean is a random walk that is drawn back to upright, as a growing tip is.
    glm::dvec3 lean = random.direction() * (0.16 * crookedness);
    int last = skeleton.add_joint({0, 0, 0}, no_joint);
    for (int i = 0; i < steps; ++i) {
        const glm::dvec3 from = skeleton.joints[last].position;
        last = skeleton.add_joint(from + glm::dvec3(lean.x, 1, lean.z) * (height / steps), last);
        lean = 0.8 * lean + random.direction() * (0.17 * crookedness) - from * (0.25 / height);
    }
}

void thicken(Skeleton& skeleton, double trunk_radius) {
    std::vector<Joint>& joints = skeleton.joints;
    const double top = top_of(skeleton);
    std::vector<double> pipes(joints.size(), 0);
    for (const Spray& spray : skeleton.sprays) pipes[spray.joint] += 1;
    for (std::size_t i = joints.size(); i-- > 0;) {
        pipes[i] = std::max(pipes[i], 0.5);
        if (joints[i].parent == no_joint) continue;
        const double length = math::distance(joints[i].position, joints[joints[i].parent].position);
        pipes[joints[i].parent] += pipes[i] * (1 + shed_pipes * length / top);
    }
    const double most = std::ranges::max(pipes);
    for (std::size_t i = 0; i < joints.size(); ++i)
        joints[i].radius = trunk_radius * math::pow(pipes[i] / most, 1 / pipe_exponent);
}

std::vector<int> leading_children(std::span<const Joint> joints) {
    std::vector<int> leaders(joints.size(), no_joint);
    for (int i = 0; i < std::ssize(joints); ++i) {
        assert(joints[i].parent < i);
        if (joints[i].parent == no_joint) continue;
        int& leader = leaders[joints[i].parent];
        if (leader == no_joint || joints[i].radius > joints[leader].radius) leader = i;
    }
    return leaders;
}

double top_of(const Skeleton& skeleton) {
    double top = 0;
    for (const Joint& joint : skeleton.joints) top = std::max(top, joint.position.y);
    for (const Spray& spray : skeleton.sprays) {
        if (spray.base.y + spray.length <= top) continue;
        for (const double t : {0.25, 0.5, 0.75, 1.0}) top = std::max(top, spray.point_at(t).y);
    }
    return top;
}

void scale_skeleton(Skeleton& skeleton, double factor) {
    for (Joint& joint : skeleton.joints) {
        joint.position *= factor;
        joint.radius *= factor;
    }
    for (Spray& spray : skeleton.sprays) {
        spray.base *= factor;
        spray.length *= factor;
    }
}

}  // namespace tafoni::plant
