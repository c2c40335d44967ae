// File operations that crash-safe writing needs and the standard library lacks: fsync, atomic swap, flock.
#pragma once

#include <filesystem>
#include <system_error>

namespace tafoni::platform {

/// Returns once a file's bytes, or a folder's entries, would survive a loss of power.
std::error_code sync_to_disk(const std::filesystem::path& path);

/// Starts writing a file back without waiting, so that a later `sync_to_disk` is short.
void begin_sync(const std::filesystem::path& path);

/// Renames a file, and replaces any that has the new name. Returns `device_or_resource_busy` if another
/// program prevents that by holding one of them open, as it can on Windows.
std::error_code move_file(const std::filesystem::path& from, const std::filesystem::path& to);

#ifdef __linux__
inline constexpr bool may_exchange = true;
#else
inline constexpr bool may_exchange = false;
#endif

/// Swaps two folders atomically. Returns false where the system or the disk cannot.
bool exchange(const std::filesystem::path& a, const std::filesystem::path& b);

/// Creates and locks the file, and sets `handle` to the open file. Returns `operation_would_block` if
/// another process holds the lock.
std::error_code try_lock_file(const std::filesystem::path& path, int& handle);

/// Removes the file that `try_lock_file` locked, and releases the lock.
void unlock_file(const std::filesystem::path& path, int handle);

}  // namespace tafoni::platform
