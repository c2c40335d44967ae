// The cell size assumed for a DEM that states none.
#pragma once

namespace tafoni {

/// Metres between the samples of an elevation grid, if neither its file nor the user gives a spacing.
inline constexpr double default_cell = 10;

}  // namespace tafoni
