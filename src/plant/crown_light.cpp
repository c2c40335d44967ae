#include "plant/crown_light.h"

#include "core/math.h"

namespace tafoni::plant {
namespace {

/// Nodes along each side of the grid of densities, of which two at each end are empty.
constexpr int crown_nodes = 20;

}  // namespace

/// Calls `visit(index, weight)` for the nodes of trilinear interpolation.
template <class Visit>
void CrownLight::for_each_corner(const glm::dvec3& point, const Visit& visit) const {
    const glm::dvec3 at =
        glm::clamp((point - bounds_.centre()) / cell_ + (crown_nodes - 1) / 2.0, 0.0, crown_nodes - 1.001);
    const glm::ivec3 low = at;
    const std::array<glm::dvec3, 2> weights = {1.0 - (at - glm::dvec3(low)), at - glm::dvec3(low)};
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 step = {corner & 1, corner >> 1 & 1, corner >> 2};
        const glm::ivec3 node = low + step;
        visit((node.z * crown_nodes + node.y) * crown_nodes + node.x,
              weights[step.x].x * weights[step.y].y * weights[step.z].z);
    }
}

CrownLight::CrownLight(std::span<const Spray> sprays)
    : densities_(std::size_t{crown_nodes} * crown_nodes * crown_nodes, 0) {
    const auto middle_of = [](const Spray& spray) {
        return spray.base + spray.direction * (spray.length / 2);
    };
    for (const Spray& spray : sprays) bounds_.add(middle_of(spray));
    const glm::dvec3 size = bounds_.size();
    cell_ = std::max(std::max({size.x, size.y, size.z}) / (crown_nodes - 5), 0.6 * sprays.front().length);
    for (const Spray& spray : sprays)
        for_each_corner(middle_of(spray), [&](int node, double weight) { densities_[node] += weight; });
    double sum_of_squares = 0;
    for (const double each : densities_) sum_of_squares += each * each;
    for (double& each : densities_) each *= static_cast<double>(sprays.size()) / sum_of_squares;
}

double CrownLight::density(const glm::dvec3& point) const {
    double sum = 0;
    for_each_corner(point, [&](int node, double weight) { sum += densities_[node] * weight; });
    return sum;
}

glm::dvec3 CrownLight::outwards(const glm::dvec3& point) const {
    glm::dvec3 thinning(0);
    for (int axis = 0; axis < 3; ++axis) {
        glm::dvec3 step(0);
        step[axis] = cell_;
        thinning[axis] = density(point - step) - density(point + step);
    }
    // The normal of the crown's ellipsoid, turned by that of the nearest mass.
    const glm::dvec3 radii = bounds_.size() / 2.0 + cell_;
    const glm::dvec3 radial = math::normalize((point - bounds_.centre()) / (radii * radii) + upwards * 1e-9);
    return math::normalize(radial + thinning * (0.9 / (0.4 + math::length(thinning))) + 0.45 * upwards);
}

double CrownLight::exposure(const glm::dvec3& point) const {
    const glm::dvec3 to_sky =
        math::normalize(math::normalize(point - bounds_.centre() + upwards * 1e-9) + 1.01 * upwards);
    double depth = 0;
    for (const double cells : {0.8, 1.8, 3.0, 4.5}) depth += density(point + to_sky * (cells * cell_));
    return 1 / (1 + 0.8 * depth);
}

}  // namespace tafoni::plant
