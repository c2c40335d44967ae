// Checks of scattered things that share no code with the library.
#pragma once

#include <tafoni/asset/scene.h>

#include "support/overlaps.h"

#include <functional>

namespace tafoni::test {

struct BoundingSphere {
    glm::dvec3 centre;
    double radius = 0;
};

/// Of things that have a transform. `flat` puts them all at Y = 0.
template <class Things>
std::vector<BoundingSphere> spheres_of(const Things& things, bool flat = false) {
    std::vector<BoundingSphere> spheres;
    spheres.reserve(things.size());
    for (const auto& thing : things)
        spheres.push_back(
            {thing.transform.translation * glm::dvec3(1, flat ? 0 : 1, 1), thing.transform.scale});
    return spheres;
}

int overlapping_pairs(std::vector<BoundingSphere> spheres);

/// The most likely slope of a power law that is cut off at those diameters.
double size_slope_of(const std::vector<BoundingSphere>& spheres, double smallest, double largest);

/// The strongest wave along X or Z among those that fit 8 to 400 times into `side`. Without a grid it is
/// under about 15, however many the spheres.
double strongest_wave(const std::vector<BoundingSphere>& spheres, double side);

Soup placed_soup(const Mesh& mesh, const Transform& transform);

/// The least and the greatest that a solid's corners stand above the ground. `ground` takes a position, and
/// gives the metres that it is above. It may give NaN where it does not know.
std::pair<double, double> clearances(const Soup& solid,
                                     const std::function<double(const glm::dvec3&)>& ground);

/// The metres that a position is above some triangles, or NaN beside them.
std::function<double(const glm::dvec3&)> above(const Soup& ground);

}  // namespace tafoni::test
