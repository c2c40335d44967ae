#include "platform/disk.h"

#include "platform/windows/win32.h"

namespace tafoni::platform {
namespace {

namespace fs = std::filesystem;

bool was_in_use() {
    return GetLastError() == ERROR_SHARING_VIOLATION || GetLastError() == ERROR_ACCESS_DENIED;
}

/// Repeats `attempt` for up to a second while its file is in use. Virus scanners and indexers open every new
/// file for a moment, and a file that is being deleted refuses access until it is gone.
template <class Attempt>
bool patiently(const Attempt& attempt) {
    for (DWORD pause = 1; pause < 1000; pause *= 2) {
        if (attempt()) return true;
        if (!was_in_use()) return false;
        Sleep(pause);
    }
    return attempt();
}

}  // namespace

std::error_code sync_to_disk(const fs::path& path) {
    UniqueHandle file(nullptr, CloseHandle);
    if (!patiently([&] { return (file = open_existing(path, GENERIC_WRITE)) != nullptr; }))
        return last_error();
    // That error is from a file system that cannot sync.
    return FlushFileBuffers(file.get()) || GetLastError() == ERROR_INVALID_FUNCTION ? std::error_code()
                                                                                    : last_error();
}

void begin_sync(const fs::path& /*path*/) {}

std::error_code move_file(const fs::path& from, const fs::path& to) {
    if (patiently([&] { return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0; }))
        return {};
    return was_in_use() ? std::make_error_code(std::errc::device_or_resource_busy) : last_error();
}

bool exchange(const fs::path& /*a*/, const fs::path& /*b*/) {
    return false;
}

std::error_code try_lock_file(const fs::path& path, int& handle) {
    // Sharing the file with nobody is the lock.
    HANDLE file = INVALID_HANDLE_VALUE;
    const bool has_answer = patiently([&] {
        file =
            CreateFileW(path.c_str(), GENERIC_READ, 0, nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_HIDDEN, nullptr);
        return file != INVALID_HANDLE_VALUE || GetLastError() == ERROR_SHARING_VIOLATION;
    });
    if (!has_answer) return last_error();
    if (file == INVALID_HANDLE_VALUE) return std::make_error_code(std::errc::operation_would_block);
    handle = HandleToLong(file);
    return {};
}

void unlock_file(const fs::path& path, int handle) {
    CloseHandle(LongToHandle(handle));
    // This fails, as it should, if another process has taken the lock since.
    DeleteFileW(path.c_str());
}

}  // namespace tafoni::platform
