#pragma once

#include "planet/sheets.h"

#include <span>
#include <vector>

namespace tafoni::planet {

/// Turns heights into positions, a whole sheet at a time, with the bits that `directions` would give.
class SheetPositions {
public:
    SheetPositions(int level, double radius);

    /// Both spans hold what the sheet owns but for a pole, row by row.
    void place(int sheet, std::span<const float> heights, std::span<glm::vec3> positions) const;

    /// The X, Y and Z of sheet 0's directions.
    using Model = std::array<std::vector<double>, 3>;

private:
    Model model_;
    double radius_;
};

}  // namespace tafoni::planet
