// Lock files, which keep two writers out of one folder.
#pragma once

#include <tafoni/core/context.h>

#include <filesystem>
#include <system_error>

namespace tafoni::io {

/// A lock among threads, processes and machines. Its file exists while it is held, and the system releases it
/// if the process dies.
class FileLock {
public:
    explicit FileLock(std::filesystem::path path) : path_(std::move(path)) {}
    ~FileLock() { unlock(); }
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    /// Takes the lock without waiting. Returns `std::errc::operation_would_block` if it is already held.
    [[nodiscard]] std::error_code try_lock();
    /// Waits for the lock, unless the work is cancelled through `context`. Throws an Error of kind
    /// `bad_output` if the lock file cannot be created.
    void lock(const Context& context);
    void unlock();

private:
    std::filesystem::path path_;
    int handle_ = -1;  ///< The open lock file, or -1 if the lock is not held.
};

/// The name of the lock file that Tafoni holds in a folder while it changes the folder's contents.
inline constexpr const char* folder_lock_name = ".tafoni-lock";

}  // namespace tafoni::io
