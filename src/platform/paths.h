// Absolute and canonical paths. MinGW's standard library takes a network share, \\server\share, for a folder
// of the current drive, and follows no links, so these stand in for its functions.
#pragma once

#include <filesystem>
#include <system_error>

namespace tafoni::platform {

/// `path` itself if the current folder is gone, so that the code which opens it reports the error.
std::filesystem::path absolute_path(const std::filesystem::path& path);

/// The absolute path without links, "." or "..". It need not exist.
std::filesystem::path canonical_path(const std::filesystem::path& path, std::error_code& error);

/// The same for names that differ only in case, on Windows, where those are one file.
std::filesystem::path folded_case(const std::filesystem::path& path);

/// `path` as seen from `folder`.
inline std::filesystem::path path_from(const std::filesystem::path& folder,
                                       const std::filesystem::path& path) {
    return path.has_root_path() ? path : folder / path;
}

}  // namespace tafoni::platform
