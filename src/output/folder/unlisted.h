// Folders with no manifest: those of Tafoni 0.1, and copies that left hidden files behind.
#pragma once

#include "output/folder/manifest.h"

namespace tafoni::folder {

/// The files that seem to be Tafoni's, with no hashes: those that the saved recipe there would give, and that
/// were written at about one time.
Manifest infer_manifest(const std::filesystem::path& folder);

}  // namespace tafoni::folder
