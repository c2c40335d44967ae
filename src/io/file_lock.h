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

    /// Returns `std::errc::operation_would_block` if another holds it.
    [[nodiscard]] std::error_code try_lock();
    /// Waits, unless the context is stopped. Throws an Error of kind `bad_output` if the file cannot be made.
    void lock(const Context& context);
    void unlock();

private:
    std::filesystem::path path_;
    int descriptor_ = -1;
};

/// The name of the lock that Tafoni holds for the moment in which it changes a folder.
inline constexpr const char* folder_lock_name = ".tafoni-lock";

}  // namespace tafoni::io
