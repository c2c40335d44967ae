#pragma once

namespace tafoni {

/// Metres between the nodes of an elevation grid, where neither it nor the user says.
inline constexpr double default_cell = 10;

}  // namespace tafoni
