// The sizes of an Unreal landscape. Unreal pads any other heightmap about its centre, which moves the ground.
#pragma once

#include <tafoni/core/bounds.h>

#include <optional>

namespace tafoni {

/// Unreal lays tiles of one size side by side, with no shared edge. This is the longest such tile, up to
/// `longest`, that adds up to `samples`. Unset if only slivers do.
std::optional<int> landscape_tile(int samples, int longest);

/// The smallest landscape that holds `samples`, and that has a `landscape_tile` along both sides.
Extent<int> landscape_covering(Extent<int> samples, int longest_tile);

/// The largest such landscape within `samples`, if there is one.
std::optional<Extent<int>> landscape_within(Extent<int> samples, int longest_tile);

}  // namespace tafoni
