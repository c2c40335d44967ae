// Measures the true size and shape of a map's cell on the ground, allowing for the projection's distortion.
#pragma once

#include "gis/coordinate_system.h"

namespace tafoni::gis {

/// The parallelogram that a cell of a grid covers on the ground.
struct GroundCell {
    /// The cell's length along a row, and the distance between rows, in metres.
    Extent<double> size;
    /// The shear: how many columns each row starts further along than the row before.
    double skew = 0;
    /// Whether the grid is a mirror image of the ground.
    bool is_mirrored = false;
};

/// A projection whose scale error is within this fraction, such as UTM, is not corrected.
inline constexpr double scale_tolerance = 0.005;

/// Measures the cell at `position` whose sides are the steps `per_column` and `per_row`, all in the system's
/// map coordinates. Only a projected system needs the GDAL library, which is slow to load.
GroundCell ground_cell(const CoordinateSystem& system, const glm::dvec2& position,
                       const glm::dvec2& per_column, const glm::dvec2& per_row);

}  // namespace tafoni::gis
