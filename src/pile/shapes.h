// A stone's shape follows from its volume and its contacts. Those of a whole stone depend only on its tile,
// so however large a pile is, its whole stones share a bounded number of shapes.
#pragma once

#include "pile/layout.h"

namespace tafoni::pile {

struct Shape {
    const Stone* stone;
    /// Null for a whole stone.
    std::shared_ptr<const Remnant> remnant;
    /// With all of the tiling's stones, whether the pile has them or not.
    std::vector<Contact> contacts;
    /// The first stone of the layout that has it.
    std::uint32_t first;

    /// About the whole stone's centre.
    [[nodiscard]] const Polytope& volume() const { return remnant ? remnant->volume : stone->volume; }
    [[nodiscard]] glm::dvec3 centroid() const { return remnant ? remnant->centroid : glm::dvec3(0); }
};

struct Shapes {
    std::vector<Shape> all;
    /// For each stone of the layout.
    std::vector<std::uint32_t> numbers;
};

/// Prepares `tiling` as far as it needs to.
Shapes find_shapes(const Layout& layout, Tiling& tiling, const Context& context);

}  // namespace tafoni::pile
