#include "io/file_lock.h"

#include "core/work.h"
#include "io/output_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>
#include <utility>

namespace tafoni::io {
namespace {

constexpr std::chrono::milliseconds retry_time(2);

int open_lock_file(const char* path) {
    constexpr int flags = O_CLOEXEC | O_NOFOLLOW;
    const int descriptor = open(path, O_RDWR | O_CREAT | flags, 0666);
    if (descriptor >= 0 || errno != EACCES) return descriptor;
    // Another user's lock can still be waited for.
    const int foreign = open(path, O_RDONLY | flags);
    errno = EACCES;
    return foreign;
}

/// The last holder removes the file, perhaps after it was opened here.
bool is_still_at(int descriptor, const char* path) {
    struct stat opened = {};
    struct stat named = {};
    return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

}  // namespace

std::error_code FileLock::try_lock() {
    const int descriptor = open_lock_file(path_.c_str());
    if (descriptor < 0) return {errno, std::generic_category()};
    // A file system that has no locks fails otherwise, and is written to without.
    const bool is_taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (is_taken || !is_still_at(descriptor, path_.c_str())) {
        close(descriptor);
        return std::make_error_code(std::errc::operation_would_block);
    }
    descriptor_ = descriptor;
    return {};
}

void FileLock::lock(const Context& context) {
    while (const std::error_code error = try_lock()) {
        if (error != std::errc::operation_would_block) cannot_write(path_.parent_path(), error);
        throw_if_stopped(context);
        std::this_thread::sleep_for(retry_time);
    }
}

void FileLock::unlock() {
    if (descriptor_ < 0) return;
    unlink(path_.c_str());
    close(std::exchange(descriptor_, -1));
}

}  // namespace tafoni::io
