// Checks a run's output paths before any layer is computed.
#pragma once

#include <tafoni/recipe/recipe.h>

#include "output/folder/update.h"

namespace tafoni {

/// Every file that a run reads: the inputs, the files that go with them (sidecars, and a virtual raster's
/// sources), and the recipe if it is hand-written.
std::vector<std::filesystem::path> paths_read(const Recipe& recipe);

/// Throws if the run would write one file twice, overwrite an input, or be blocked by an existing file or
/// folder.
void check_paths(std::span<const folder::PendingFile> pending_files,
                 std::span<const std::filesystem::path> inputs);

}  // namespace tafoni
