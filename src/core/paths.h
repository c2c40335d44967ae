// Canonical paths, for telling whether two names are one file.
#pragma once

#include <filesystem>

namespace tafoni {

/// The absolute path, with symbolic links followed. If the system cannot resolve it, the path is only
/// normalised, so that the code which opens it can report the error.
std::filesystem::path resolved(const std::filesystem::path& path);

}  // namespace tafoni
