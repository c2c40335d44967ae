#include "platform/paths.h"

#include "platform/windows/win32.h"

namespace tafoni::platform {
namespace {

namespace fs = std::filesystem;

/// Where an existing file really is, in the case that it was named in. Empty if the system does not say.
std::wstring final_path(const fs::path& path) {
    const UniqueHandle file = open_existing(path, 0);
    if (!file) return {};
    std::wstring name = written_path(
        [&](wchar_t* buffer, DWORD size) { return GetFinalPathNameByHandleW(file.get(), buffer, size, 0); });
    constexpr std::wstring_view share = LR"(\\?\UNC\)";
    constexpr std::wstring_view drive = LR"(\\?\)";
    if (name.starts_with(share)) return LR"(\\)" + name.substr(share.size());
    return name.starts_with(drive) ? name.substr(drive.size()) : name;
}

fs::path canonical_of_absolute(const fs::path& path) {
    if (const std::wstring name = final_path(path); !name.empty()) return name;
    const fs::path parent = path.parent_path();
    return parent.has_relative_path() ? canonical_of_absolute(parent) / path.filename() : path;
}

}  // namespace

fs::path absolute_path(const fs::path& path) {
    const std::wstring full = written_path(
        [&](wchar_t* buffer, DWORD size) { return GetFullPathNameW(path.c_str(), size, buffer, nullptr); });
    return full.empty() ? path : fs::path(full);
}

fs::path canonical_path(const fs::path& path, std::error_code& error) {
    error = path.empty() ? std::make_error_code(std::errc::invalid_argument) : std::error_code();
    return canonical_of_absolute(absolute_path(path));
}

}  // namespace tafoni::platform
