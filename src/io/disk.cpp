#include "io/disk.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

namespace tafoni::io {

std::error_code sync_to_disk(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    // EINVAL is from a file system that cannot sync.
    const int error = descriptor < 0 || (fsync(descriptor) != 0 && errno != EINVAL) ? errno : 0;
    if (descriptor >= 0) close(descriptor);
    return {error, std::generic_category()};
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

}  // namespace tafoni::io
