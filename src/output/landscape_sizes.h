// The valid sizes of an Unreal landscape. Unreal pads any other heightmap about its centre, which shifts the
// terrain. A landscape is a grid of equal square components, so a side has (components * quads per component
// + 1) samples. A large heightmap is imported as several tiles, of at most `longest_tile` samples a side.
#pragma once

#include <tafoni/core/bounds.h>

#include <optional>

namespace tafoni {

/// Unreal joins equal tiles with no shared edge. Returns the longest tile side, up to `longest`, that divides
/// `samples`. Unset if only very small tiles do.
std::optional<int> landscape_tile_side(int samples, int longest);

/// The smallest valid landscape that holds `samples` and can be cut into equal tiles.
Extent<int> landscape_covering(Extent<int> samples, int longest_tile);

/// The largest such landscape within `samples`, if there is one.
std::optional<Extent<int>> landscape_within(Extent<int> samples, int longest_tile);

}  // namespace tafoni
