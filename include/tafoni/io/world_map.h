#pragma once

#include <tafoni/asset/world_map.h>
#include <tafoni/io/figures.h>

#include <filesystem>

namespace tafoni {

/// Reads the map of a whole world, from any format that `read_elevation` takes. One with no georeference must
/// be equirectangular. An image with no `range` is a mask, whose brighter or opaque part is land. Throws an
/// Error of kind `bad_input` that names the file, the cause and the fix.
Reading<WorldMap> read_world_map(const std::filesystem::path& path, const WorldMapOptions& options = {});

}  // namespace tafoni
