// Checks of exported shapes that share no code with the library. The flat ones are GEOS's.
#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <filesystem>
#include <ostream>
#include <vector>

namespace tafoni::test {

struct Faults {
    int overlapping = 0;  ///< Pairs of shapes.
    int outside = 0;      ///< Shapes not wholly in the container.
    int open = 0;         ///< Meshes that are not closed and facing out, and polygons that cross themselves.

    friend bool operator==(const Faults&, const Faults&) = default;
    friend std::ostream& operator<<(std::ostream& out, const Faults& faults) {
        return out << faults.overlapping << " overlapping, " << faults.outside << " outside, " << faults.open
                   << " open";
    }
};

struct FlatVerdict {
    Faults faults;
    /// The share of the backdrop that shapes cover, and that of the whole picture that the backdrop does.
    double coverage = 0;
    double backdrop_share = 0;
    /// Shapes whose first corner lies in another's hole.
    int in_holes = 0;
};

/// Of an SVG as Tafoni writes it, whose backdrop is the container.
FlatVerdict check_drawing(const std::filesystem::path& path);

/// A mesh as the corners of its triangles.
using Soup = std::vector<std::array<glm::dvec3, 3>>;

/// Each object of an OBJ, or each node of a GLB as an importer with 32-bit floats would place it.
std::vector<Soup> read_solids(const std::filesystem::path& path);

Soup box_soup(const glm::dvec3& size);

bool holds(const Soup& soup, const glm::dvec3& point);

double volume_of(const Soup& soup);

/// With a `period`, there is no container and each solid also meets the others' images and its own.
Faults check_solids(const std::vector<Soup>& solids, const Soup& container,
                    const glm::dvec3& period = {0, 0, 0});

}  // namespace tafoni::test
