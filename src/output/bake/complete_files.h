// Detects truncated tile files, so that an interrupted bake (an export of a tile pyramid) writes them again
// when it is resumed.
#pragma once

#include <filesystem>

namespace tafoni::bake {

/// Whether a file exists, is not empty and, if it is a GLB or a TIFF, is as long as its header says. An
/// interrupted copy or a power cut may leave it shorter.
bool is_complete_file(const std::filesystem::path& path);

}  // namespace tafoni::bake
