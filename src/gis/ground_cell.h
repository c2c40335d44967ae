// How large a step on a map is on the ground.
#pragma once

#include "gis/coordinate_system.h"

namespace tafoni::gis {

/// The parallelogram that a cell of a grid covers on the ground.
struct GroundCell {
    /// Metres along its row, and from that row to the next.
    Extent<double> size;
    /// Columns by which each row starts further along than the one before.
    double skew = 0;
    /// Whether the grid shows the ground as seen from below.
    bool is_mirrored = false;
};

/// A map whose scale is within this share of true, such as UTM, is left as it is.
inline constexpr double scale_tolerance = 0.005;

/// The cell at `place` whose sides are those steps on the map. GDAL is loaded only for a projected system.
GroundCell ground_cell(const CoordinateSystem& system, const glm::dvec2& place, const glm::dvec2& per_column,
                       const glm::dvec2& per_row);

}  // namespace tafoni::gis
