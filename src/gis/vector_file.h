// Lines and polygons as a GIS stores them.
#pragma once

#include "gis/coordinate_system.h"

#include <glm/vec3.hpp>

#include <vector>

namespace tafoni::gis {

/// Map x, map y and height.
using MapLine = std::vector<glm::dvec3>;

struct Vectors {
    std::string format;
    /// Every line and ring, in the file's order.
    std::vector<MapLine> lines;
    /// Of the first layer that has lines. Those of later layers are moved into it.
    std::optional<CoordinateSystem> system;
    /// Where each polygon's rings begin and end among the lines.
    std::vector<std::pair<std::size_t, std::size_t>> polygons;
    /// Those that have any lines.
    int layers = 0;
};

/// Throws an Error of kind `bad_input` with the cause and the fix.
Vectors read_vectors(const std::filesystem::path& path);

/// The rings of the union of the polygons, and of what an odd number of the other lines enclose.
std::vector<MapLine> dissolved(const Vectors& vectors);

}  // namespace tafoni::gis
