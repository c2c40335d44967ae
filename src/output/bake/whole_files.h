#pragma once

#include <filesystem>

namespace tafoni::bake {

/// Whether a file is there and not empty and, if it is a GLB or a TIFF, as long as its header says. A copy
/// that broke off, or a disk that lost power, may leave less.
bool is_whole_file(const std::filesystem::path& path);

}  // namespace tafoni::bake
