// The unit directions of the icosphere's vertices. Each new vertex is the normalised sum of its edge's ends.
// Directions are computed for sheet 0, and rotated into place for the other sheets.
//
// A *sheet* is one of the icosahedron's ten rhombi, a grid of n = 2^level cells a side. +Y is the north pole,
// +Z is longitude 0, and +X is longitude 90 east.
#pragma once

#include "core/vector_math.h"
#include "planet/sheets.h"

namespace tafoni::planet {

/// The directions of a sheet's vertices (0, 0), (n, 0), (0, n) and (n, n).
const std::array<glm::dvec3, 4>& sheet_corners(int sheet);

/// The rotation from sheet 0 to `sheet`.
const glm::dmat3& sheet_rotation(int sheet);

/// The directions of a region of sheet 0 within [0, n] x [0, n].
Grid<glm::dvec3> sheet0_directions(int level, const Region& region);

/// The directions of any region. Nodes beyond the sheet stand for vertices of its neighbours, and get exactly
/// the bits that the owning sheet computes.
Grid<glm::dvec3> vertex_directions(int level, int sheet, const Region& region);

/// The mean length of a level's edges, in radians.
double mean_edge_angle(int level);

/// An upper bound on the length of a level's edges, in radians. The longest are a tenth over the mean.
inline double max_edge_angle(int level) {
    return 1.25 * mean_edge_angle(level);
}

/// East, north and up at a direction, as columns. At a pole they are those of longitude 0.
glm::dmat3 east_north_up(const glm::dvec3& direction);

}  // namespace tafoni::planet
