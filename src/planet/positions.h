// Turns an icosphere's heights into vertex positions with SIMD. The sphere is stored as ten congruent
// *sheets* (rhombi of two icosahedron faces), so the directions of sheet 0 are computed once and rotated for
// the others.
#pragma once

#include "planet/sheets.h"

#include <span>
#include <vector>

namespace tafoni::planet {

/// Computes `direction * (radius + height)` for a whole sheet at a time, with the same bits as scalar code
/// would give.
class SheetPositions {
public:
    SheetPositions(int level, double radius);

    /// Both spans hold the sheet's 2^level x 2^level vertices, row by row. The poles are not among them.
    void compute(int sheet, std::span<const float> heights, std::span<glm::vec3> positions) const;

    /// Sheet 0's directions, as one array for each of X, Y and Z.
    using DirectionArrays = std::array<std::vector<double>, 3>;

private:
    DirectionArrays directions_;
    double radius_;
};

}  // namespace tafoni::planet
