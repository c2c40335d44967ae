// The exact Euclidean distance transform of a binary image, up to a limit.
#pragma once

#include <tafoni/asset/grid.h>

#include <cstdint>

namespace tafoni {

/// The distance in samples from each sample of `out` to the nearest one of the other value, or infinity if
/// that is over `border`. `bordered` holds 0 or 1, and has `border` more samples than `out` on every side.
void distances_to_other(GridView<const std::uint8_t> bordered, int border, GridView<float> out);

}  // namespace tafoni
