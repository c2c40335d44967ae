#include "platform/disk.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

namespace tafoni::platform {
namespace {

int open_lock_file(const char* path) {
    constexpr int flags = O_CLOEXEC | O_NOFOLLOW;
    const int descriptor = open(path, O_RDWR | O_CREAT | flags, 0666);
    if (descriptor >= 0 || errno != EACCES) return descriptor;
    // The file may be another user's. Read access is enough to lock it.
    const int read_only = open(path, O_RDONLY | flags);
    // If that failed too, report the original error.
    errno = EACCES;
    return read_only;
}

/// Whether `path` still names the open file. A lock's holder removes the file on release, perhaps after it
/// was opened here.
bool path_names_open_file(int descriptor, const char* path) {
    struct stat opened = {};
    struct stat named = {};
    return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

}  // namespace

std::error_code sync_to_disk(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    // EINVAL is from a file system that cannot sync.
    const int error = descriptor < 0 || (fsync(descriptor) != 0 && errno != EINVAL) ? errno : 0;
    if (descriptor >= 0) close(descriptor);
    return {error, std::generic_category()};
}

std::error_code move_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}

#ifdef __linux__

void begin_sync(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
    close(descriptor);
}

bool exchange(const std::filesystem::path& a, const std::filesystem::path& b) {
    return renameat2(AT_FDCWD, a.c_str(), AT_FDCWD, b.c_str(), RENAME_EXCHANGE) == 0;
}

#else

void begin_sync(const std::filesystem::path& /*path*/) {}

bool exchange(const std::filesystem::path& /*a*/, const std::filesystem::path& /*b*/) {
    return false;
}

#endif

std::error_code try_lock_file(const std::filesystem::path& path, int& handle) {
    const int descriptor = open_lock_file(path.c_str());
    if (descriptor < 0) return {errno, std::generic_category()};
    // A file system that has no locks fails with another code, and is written to unlocked.
    const bool is_taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (is_taken || !path_names_open_file(descriptor, path.c_str())) {
        close(descriptor);
        return std::make_error_code(std::errc::operation_would_block);
    }
    handle = descriptor;
    return {};
}

void unlock_file(const std::filesystem::path& path, int handle) {
    unlink(path.c_str());
    close(handle);
}

}  // namespace tafoni::platform
