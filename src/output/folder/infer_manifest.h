// A manifest lists the files that Tafoni wrote in a folder, and so may replace. This infers one for a folder
// that has none: one written by Tafoni 0.1, or copied without its hidden files.
#pragma once

#include "output/folder/manifest.h"

namespace tafoni::folder {

/// Lists, without hashes, the files that the folder's saved recipe (recipe.toml) would produce and that were
/// written at about the same time.
Manifest infer_manifest(const std::filesystem::path& folder);

}  // namespace tafoni::folder
