// Paths as text. Every string in Tafoni is UTF-8, whereas `path::string()` uses Windows' local code page.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

namespace tafoni {

inline std::string to_utf8(const std::filesystem::path& path) {
#ifdef _WIN32
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
#else
    return path.native();
#endif
}

/// With '/' between its parts on every system, for files that other machines read.
inline std::string to_generic_utf8(const std::filesystem::path& path) {
    // Not `generic_u8string`, which in MinGW drops one of the two slashes before a network share.
    std::string text = to_utf8(path);
    std::ranges::replace(text, static_cast<char>(std::filesystem::path::preferred_separator), '/');
    return text;
}

inline std::filesystem::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

}  // namespace tafoni
