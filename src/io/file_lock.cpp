#include "io/file_lock.h"

#include "core/work.h"
#include "io/output_file.h"
#include "platform/disk.h"

#include <thread>
#include <utility>

namespace tafoni::io {
namespace {

constexpr std::chrono::milliseconds lock_retry_time(2);

}  // namespace

std::error_code FileLock::try_lock() {
    return platform::try_lock_file(path_, handle_);
}

void FileLock::lock(const Context& context) {
    while (const std::error_code error = try_lock()) {
        if (error != std::errc::operation_would_block) cannot_write(path_.parent_path(), error);
        throw_if_stopped(context);
        std::this_thread::sleep_for(lock_retry_time);
    }
}

void FileLock::unlock() {
    if (handle_ >= 0) platform::unlock_file(path_, std::exchange(handle_, -1));
}

}  // namespace tafoni::io
