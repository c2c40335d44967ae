// Resamples a DEM (digital elevation model) whose cells are oblong or sheared onto square cells, with
// Catmull-Rom interpolation. Below, `cell` is the cell size in metres, `samples` is the grid's size, and a
// void is a NaN sample.
#pragma once

#include <tafoni/asset/heightfield.h>

#include "io/read_state.h"

namespace tafoni::io {

/// Whether treating the cells as square would move no sample by more than a hundredth of a cell.
bool has_square_cells(Extent<double> cell, Extent<int> samples);

/// Rejects cells so oblong that `with_square_cells` would exceed the limit on samples.
void check_resampled_size(Extent<double> cell, Extent<int> samples);

/// Undoes a shear by shifting row r by `first_shift` + r * `skew` columns, which must not be negative. The
/// result is wider, and is NaN outside the shifted rows and next to voids. `heights` must be at least 2 wide.
Grid<float> with_rows_shifted(const Grid<float>& heights, double first_shift, double skew, ReadState& state);

/// Upsamples along the cells' longer side to squares of their shorter side, so that no detail is lost. The
/// north-west sample stays in place. `heights` must be at least 2 x 2 and have no voids.
Heightfield with_square_cells(const Grid<float>& heights, Extent<double> cell, ReadState& state);

}  // namespace tafoni::io
