#pragma once

#include "core/fail.h"

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <string>

namespace tafoni::io {

/// Stops reading a file. Give the cause and the fix as sentences; `naming_file` adds which file it was.
template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> format, Args&&... args) {
    fail(ErrorKind::bad_input, format, std::forward<Args>(args)...);
}

/// Returns read(), with `path` put in front of whatever it rejects.
template <class Read>
auto naming_file(const std::filesystem::path& path, const Read& read) {
    try {
        return read();
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::cancelled) throw;
        fail(error.kind(), "Cannot read {}: {}", path.string(), error.what());
    }
}

/// A regular file, read from the start.
class InputStream {
public:
    explicit InputStream(const std::filesystem::path& path);

    [[nodiscard]] std::size_t size() const { return size_; }

    /// Rejects a larger file.
    void require_at_most(std::size_t bytes) const;

    /// The next `count` bytes, or as many as are left.
    std::string read(std::size_t count);

private:
    std::ifstream stream_;
    std::size_t size_ = 0;
    std::size_t position_ = 0;
};

/// Rejects a file of over `most` bytes without reading it.
std::string read_bytes(const std::filesystem::path& path, std::size_t most);

inline constexpr std::string_view png_signature = "\x89PNG";
inline constexpr std::string_view jpeg_signature = "\xFF\xD8\xFF";

/// Rejects a file that is empty, or that opens as an archive or another stand-in for the real one does.
void reject_impostor(std::string_view opening);

std::string_view without_byte_order_mark(std::string_view text);

}  // namespace tafoni::io
