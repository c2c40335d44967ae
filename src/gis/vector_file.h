// Reads lines and polygons from GIS vector files through OGR, the vector half of the GDAL library. A ring is
// one closed boundary of a polygon, and a layer is one of a file's collections of features.
#pragma once

#include "gis/coordinate_system.h"

#include <glm/vec3.hpp>

#include <vector>

namespace tafoni::gis {

/// A polyline or ring, as points of map x (east), map y (north) and height.
using MapLine = std::vector<glm::dvec3>;

struct VectorData {
    std::string format;  ///< The name shown to the user, such as "Shapefile".
    /// Every line and ring, in the file's order.
    std::vector<MapLine> lines;
    /// The system of the first layer that has lines. Later layers are reprojected into it.
    std::optional<CoordinateSystem> system;
    /// Each polygon's rings, as a half-open range of indices into `lines`.
    std::vector<std::pair<std::size_t, std::size_t>> polygons;
    /// The number of layers that have lines.
    int layers = 0;
};

/// Reads the lines of every layer. Throws an Error of kind `bad_input` with the cause and the fix.
VectorData read_vectors(const std::filesystem::path& path);

/// Dissolves overlaps: returns the rings of the union of the polygons and of the area that the other lines
/// enclose by the even-odd rule.
std::vector<MapLine> dissolved_rings(const VectorData& vectors);

}  // namespace tafoni::gis
