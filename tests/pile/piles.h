// Helpers shared by the pile tests.
#pragma once

#include <tafoni/pile/pile.h>

#include "support/cases.h"
#include "support/mesh_checks.h"
#include "support/pile_checks.h"

#include <gmock/gmock.h>

namespace tafoni::test {

/// A few hundred rocks in a region of a few metres.
inline PileParams small_pile(RegionKind kind, BoxSize size) {
    return {.site = {.region = {kind}, .size = size}, .stones = {.rock_size = {0.5, 0.5}, .spread = 3}};
}

/// Each node's triangles, in world space.
inline std::vector<Soup> soups_of(const Scene& scene) {
    std::vector<Soup> soups;
    for (const Node& node : scene.nodes) {
        for (auto& triangle : soups.emplace_back(soup_of(*node.mesh))) {
            for (glm::dvec3& corner : triangle)
                corner = corner * node.transform.scale + node.transform.translation + scene.origin;
        }
    }
    return soups;
}

inline std::vector<ContactPoint> contacts_of(const Pile& pile) {
    std::vector<ContactPoint> contacts;
    for (const auto& [a, b, point] : pile.contacts()) contacts.push_back({a, b, point});
    return contacts;
}

/// Expects closed rocks that touch without overlapping, with at least three contacts each on average.
inline void expect_sound(const Pile& pile, const GroundHeight& ground = flat_ground, int triangles = 100) {
    EXPECT_EQ(check_pile(soups_of(pile.scene(triangles)), contacts_of(pile), ground), PileFaults{});
    EXPECT_GE(contacts_per_rock(contacts_of(pile), pile.placements().size()), 3);
}

inline std::vector<glm::dvec3> corners_of(const Pile& pile) {
    std::vector<glm::dvec3> corners;
    for (const Soup& rock : soups_of(pile.scene(60))) {
        for (const auto& triangle : rock) corners.push_back(triangle[0]);
    }
    return corners;
}

/// The minimum and maximum of `measure` over `values`.
template <class Values, class Measure>
Range range_of(const Values& values, const Measure& measure) {
    Range range = {1e300, -1e300};
    for (const auto& value : values)
        range = {std::min<double>(range.low, measure(value)), std::max<double>(range.high, measure(value))};
    return range;
}

template <class Values, class Measure>
double mean_of(const Values& values, const Measure& measure) {
    double sum = 0;
    for (const auto& value : values) sum += measure(value);
    return sum / static_cast<double>(values.size());
}

}  // namespace tafoni::test
