#pragma once

#include <tafoni/asset/heightfield.h>

#include "io/intake.h"

namespace tafoni::io {

/// Whether treating the cells as square would move no sample by more than a hundredth of a cell.
bool is_square(Extent<double> cell, Extent<int> samples);

/// Refuses cells so oblong that `with_square_cells` would pass the limit on samples.
void check_squarable(Extent<double> cell, Extent<int> samples);

/// Moves row r by `first_shift` + r * `skew` columns, none of which is negative, with a Catmull-Rom cubic.
/// The grid grows to hold them, and is NaN where no row reaches, and beside voids. It is at least 2 wide.
Grid<float> with_rows_shifted(const Grid<float>& heights, double first_shift, double skew, Intake& intake);

/// Resamples along the cells' longer side, with a Catmull-Rom cubic, to squares of their shorter side, so
/// that no detail is lost. The north-west node stays in place. The grid is at least 2 x 2 and has no voids.
Heightfield with_square_cells(const Grid<float>& heights, Extent<double> cell, Intake& intake);

}  // namespace tafoni::io
