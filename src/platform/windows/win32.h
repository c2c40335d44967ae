// What the Windows files share. Only they include <windows.h>, whose macros take names such as `near`.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

namespace tafoni::platform {

using UniqueHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Opens an existing file or folder, without keeping others from it. Null on failure.
inline UniqueHandle open_existing(const std::filesystem::path& path, DWORD access) {
    HANDLE handle = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

/// The last error as a portable code. Windows' own messages are in the local code page.
inline std::error_code last_error() {
    const std::error_condition portable =
        std::system_category().default_error_condition(static_cast<int>(GetLastError()));
    return {portable.category() == std::generic_category() ? portable.value() : EIO, std::generic_category()};
}

/// The path that `write(buffer, size)` gives, which returns its length. Empty on failure.
template <class Write>
std::wstring written_path(const Write& write) {
    constexpr DWORD longest = 32768;
    std::wstring path(longest, L'\0');
    const DWORD length = write(path.data(), longest);
    return path.substr(0, length < longest ? length : 0);
}

/// The folder of a DLL, or with null that of the program.
inline std::filesystem::path folder_of(HMODULE module) {
    const auto name = [&](wchar_t* buffer, DWORD size) { return GetModuleFileNameW(module, buffer, size); };
    return std::filesystem::path(written_path(name)).parent_path();
}

}  // namespace tafoni::platform
