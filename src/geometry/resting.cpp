// The solid tips about the point of its support that is nearest to its centre, until another point touches.
// That walks downhill over the convex hull without building it.
#include "geometry/resting.h"

#include "geometry/boundary.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <vector>

namespace tafoni {
namespace {

constexpr int most_tips = 200;
/// Of the solid's size. A shorter lever is rounding.
constexpr double least_lever = 1e-9;

bool lies_under_centre(const std::vector<glm::dvec3>& feet) {
    const glm::dvec3 normal = glm::cross(feet[1] - feet[0], feet[2] - feet[0]);
    const auto inside = [&](int i) { return glm::dot(glm::cross(feet[i], feet[(i + 1) % 3]), normal) > 0; };
    return inside(0) && inside(1) && inside(2);
}

/// Lifts the feet that carry no weight, and returns the pivot. The last foot has just come down, so it stays.
glm::dvec3 shift_weight(std::vector<glm::dvec3>& feet) {
    const glm::dvec3 last = feet.back();
    glm::dvec3 pivot = last;
    std::vector<glm::dvec3> kept = {last};
    for (std::size_t i = 0; i + 1 < feet.size(); ++i) {
        const glm::dvec3 nearest = last + (feet[i] - last) * nearest_share({last, feet[i]}, {0, 0, 0});
        if (glm::dot(nearest, nearest) >= glm::dot(pivot, pivot)) continue;
        pivot = nearest;
        kept = {feet[i], last};
    }
    feet = kept;
    return pivot;
}

}  // namespace

glm::dvec3 resting_direction(std::span<const glm::dvec3> points, glm::dvec3 down) {
    const auto depth = [&](const glm::dvec3& point) { return glm::dot(point, down); };
    std::vector<glm::dvec3> feet = {*std::ranges::max_element(points, {}, depth)};
    for (int tip = 0; tip < most_tips && (feet.size() < 3 || !lies_under_centre(feet)); ++tip) {
        const glm::dvec3 pivot = shift_weight(feet);
        const glm::dvec3 overhang = down * depth(pivot) - pivot;
        const double noise = least_lever * depth(pivot);
        if (!(glm::length(overhang) > noise)) break;
        const glm::dvec3 ahead = glm::normalize(overhang);

        double slope = 1e9;
        const glm::dvec3* foot = nullptr;
        for (const glm::dvec3& point : points) {
            const double lever = glm::dot(point - pivot, ahead);
            if (lever <= noise || depth(pivot - point) >= slope * lever) continue;
            slope = depth(pivot - point) / lever;
            foot = &point;
        }
        if (!foot) break;
        feet.push_back(*foot);
        down = glm::normalize(down + ahead * slope);
    }
    return down;
}

}  // namespace tafoni
