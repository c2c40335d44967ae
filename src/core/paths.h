#pragma once

#include <filesystem>

namespace tafoni {

/// Absolute, with its links followed. A path that the system refuses stays as it is, for its reader to
/// explain.
std::filesystem::path resolved(const std::filesystem::path& path);

}  // namespace tafoni
