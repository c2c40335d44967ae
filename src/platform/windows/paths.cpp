#include "platform/paths.h"

#include "platform/windows/win32.h"

namespace tafoni::platform {
namespace {

namespace fs = std::filesystem;

/// The usual spelling of a drive's or a share's path, for one that may start with \\?\ or \\.\ in front.
std::wstring without_prefix(const std::wstring& name) {
    if (!name.starts_with(LR"(\\?\)") && !name.starts_with(LR"(\\.\)")) return name;
    const std::wstring rest = name.substr(4);
    if (rest.starts_with(LR"(UNC\)")) return L'\\' + rest.substr(3);
    return rest.find(LR"(:\)") == 1 ? rest : name;
}

/// A name such as con.png stands for a device, and a colon for a stream that is hidden in another file.
bool can_name_a_file(const std::wstring& absolute) {
    return !absolute.empty() && !absolute.starts_with(LR"(\\.\)") &&
           absolute.find_first_of(LR"(:*?"<>|)", 2) == std::wstring::npos;
}

/// Where an existing file really is, in the case that it was named in. Empty if the system does not say.
std::wstring final_path(const fs::path& path) {
    const UniqueHandle file = open_existing(path, 0);
    if (!file) return {};
    return without_prefix(written_path(
        [&](wchar_t* buffer, DWORD size) { return GetFinalPathNameByHandleW(file.get(), buffer, size, 0); }));
}

fs::path canonical_of_absolute(const fs::path& path) {
    if (std::wstring name = final_path(path); !name.empty()) return name;
    const fs::path parent = path.parent_path();
    return parent.has_relative_path() ? canonical_of_absolute(parent) / path.filename() : path;
}

}  // namespace

fs::path absolute_path(const fs::path& path) {
    const std::wstring full = written_path(
        [&](wchar_t* buffer, DWORD size) { return GetFullPathNameW(path.c_str(), size, buffer, nullptr); });
    return full.empty() ? path : fs::path(without_prefix(full));
}

fs::path canonical_path(const fs::path& path, std::error_code& error) {
    const fs::path absolute = absolute_path(path);
    error =
        can_name_a_file(absolute.native()) ? std::error_code() : make_error_code(std::errc::invalid_argument);
    return error ? absolute : canonical_of_absolute(absolute);
}

fs::path folded_case(const fs::path& path) {
    return written_path([&](wchar_t* buffer, DWORD size) {
        return LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, path.c_str(),
                            static_cast<int>(path.native().size()), buffer, static_cast<int>(size));
    });
}

}  // namespace tafoni::platform
