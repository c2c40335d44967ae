// The size of the Earth: a planet's by default, and the curve on which flat terrain is drawn.
#pragma once

namespace tafoni {

inline constexpr double earth_radius = 6371000;

}  // namespace tafoni
