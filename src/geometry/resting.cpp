// The *support* is the point, edge or triangle of the contacts with the floor. The solid tips about the
// *pivot*, the support's nearest point to the centre of mass (the origin), until another point touches. That
// walks downhill over the convex hull without building it. The points stay fixed, and `down` rotates instead.
#include "geometry/resting.h"

#include "core/vector_math.h"
#include "geometry/facet_bvh.h"

#include <algorithm>
#include <cassert>
#include <vector>

namespace tafoni {
namespace {

constexpr int max_tips = 200;
/// A lever arm below this fraction of the solid's size is rounding error.
constexpr double min_lever_arm = 1e-9;

/// Whether the centre of mass projects inside the triangle of three contacts, which makes the pose stable.
bool lies_under_centre(const std::vector<glm::dvec3>& contacts) {
    const glm::dvec3 normal = math::cross(contacts[1] - contacts[0], contacts[2] - contacts[0]);
    const auto inside = [&](int i) {
        return math::dot(math::cross(contacts[i], contacts[(i + 1) % 3]), normal) > 0;
    };
    return inside(0) && inside(1) && inside(2);
}

/// Drops the contacts that carry no weight, and returns the pivot. The last contact has just landed, so it
/// stays.
glm::dvec3 update_support(std::vector<glm::dvec3>& contacts) {
    const glm::dvec3 last = contacts.back();
    glm::dvec3 pivot = last;
    std::vector<glm::dvec3> kept = {last};
    for (std::size_t i = 0; i + 1 < contacts.size(); ++i) {
        const glm::dvec3 nearest =
            last + (contacts[i] - last) * nearest_parameter({last, contacts[i]}, {0, 0, 0});
        if (math::dot(nearest, nearest) >= math::dot(pivot, pivot)) continue;
        pivot = nearest;
        kept = {contacts[i], last};
    }
    contacts = kept;
    return pivot;
}

}  // namespace

glm::dvec3 resting_direction(std::span<const glm::dvec3> points, glm::dvec3 down) {
    assert(!points.empty());
    const auto depth = [&](const glm::dvec3& point) { return math::dot(point, down); };
    std::vector<glm::dvec3> contacts = {*std::ranges::max_element(points, {}, depth)};
    for (int tip = 0; tip < max_tips && (contacts.size() < 3 || !lies_under_centre(contacts)); ++tip) {
        const glm::dvec3 pivot = update_support(contacts);
        // The horizontal offset from the pivot to the centre of mass. The solid tips that way.
        const glm::dvec3 overhang = down * depth(pivot) - pivot;
        const double tolerance = min_lever_arm * depth(pivot);
        if (!(math::length(overhang) > tolerance)) break;
        const glm::dvec3 tip_direction = math::normalize(overhang);

        // The next contact is the point that touches after the smallest rotation.
        double tan_rotation = 1e9;
        const glm::dvec3* contact = nullptr;
        for (const glm::dvec3& point : points) {
            const double lever = math::dot(point - pivot, tip_direction);
            if (lever <= tolerance || depth(pivot - point) >= tan_rotation * lever) continue;
            tan_rotation = depth(pivot - point) / lever;
            contact = &point;
        }
        if (!contact) break;
        contacts.push_back(*contact);
        down = math::normalize(down + tip_direction * tan_rotation);
    }
    return down;
}

}  // namespace tafoni
