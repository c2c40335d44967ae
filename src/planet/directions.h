// Where vertices lie. Each new one is the normalised sum of its edge's ends. That is worked out for sheet 0,
// and turned into place for the others.
#pragma once

#include "planet/sheets.h"

#include <glm/mat3x3.hpp>

namespace tafoni::planet {

/// Those at (0, 0), (n, 0), (0, n) and (n, n).
const std::array<glm::dvec3, 4>& corners_of(int sheet);

/// From sheet 0 to this one.
const glm::dmat3& turn_of(int sheet);

/// Of a region of sheet 0 within [0, n] x [0, n], before any turn.
Grid<glm::dvec3> model_directions(int level, const Region& region);

/// Of any region. Ghosts have their owners' bits.
Grid<glm::dvec3> directions(int level, int sheet, const Region& region);

/// The mean length of a level's edges, in radians.
double pitch_of(int level);

/// No edge of the level is this long. The longest are a tenth over the mean.
inline double edge_bound(int level) {
    return 1.25 * pitch_of(level);
}

/// East, north and up at a place, as columns. At a pole they are those of longitude 0.
glm::dmat3 frame_at(const glm::dvec3& direction);

}  // namespace tafoni::planet
