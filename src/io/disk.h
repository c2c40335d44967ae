// What writing safely needs of the system, beyond the standard library.
#pragma once

#include <filesystem>
#include <system_error>

namespace tafoni::io {

/// Returns once a file's bytes, or a folder's names, would survive a loss of power.
std::error_code sync_to_disk(const std::filesystem::path& path);

/// Has the system begin on that without waiting, so that a later sync is short.
void begin_sync(const std::filesystem::path& path);

/// Swaps two folders in one step. Returns false where the system cannot.
bool exchange(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace tafoni::io
