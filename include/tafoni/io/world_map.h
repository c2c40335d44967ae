// Reads a whole planet's heightmap or land mask.
#pragma once

#include <tafoni/asset/world_map.h>
#include <tafoni/io/figures.h>

#include <filesystem>

namespace tafoni {

/// Reads the map of a whole planet, from any format that `read_elevation` takes. A map with no georeference
/// must be equirectangular. An image with no `options.range` (the heights of black and white) is read as a
/// land mask, whose brighter or opaque part is land. Throws an Error of kind `bad_input` that names the file,
/// the cause and the fix.
Reading<WorldMap> read_world_map(const std::filesystem::path& path, const WorldMapOptions& options = {});

}  // namespace tafoni
