// Reads the bytes of an input file, and reports bad input with the file's name, the cause and the fix.
#pragma once

#include "core/fail.h"
#include "platform/utf8.h"

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <string>

namespace tafoni::io {

/// Throws an Error of kind `bad_input`. Give the cause and the fix as sentences, which call the file "it";
/// `with_file_in_errors` adds the file's name.
template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> format, Args&&... args) {
    fail(ErrorKind::bad_input, format, std::forward<Args>(args)...);
}

/// Returns read(). If that throws an Error, the message is prefixed with `path`.
template <class Read>
auto with_file_in_errors(const std::filesystem::path& path, const Read& read) {
    try {
        return read();
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::cancelled) throw;
        fail(error.kind(), "Cannot read {}: {}", to_utf8(path), error.what());
    }
}

/// Reads a regular file sequentially.
class InputStream {
public:
    explicit InputStream(const std::filesystem::path& path);

    [[nodiscard]] std::size_t size() const { return size_; }

    /// Rejects the file if it is larger than `bytes`.
    void require_max_size(std::size_t bytes) const;

    /// The next `count` bytes, or as many as are left.
    std::string read(std::size_t count);

private:
    std::ifstream stream_;
    std::size_t size_ = 0;  ///< In bytes, as is `position_`.
    std::size_t position_ = 0;
};

/// Reads a whole file. One larger than `max_bytes` is rejected without being read.
std::string read_bytes(const std::filesystem::path& path, std::size_t max_bytes);

inline constexpr std::string_view png_signature = "\x89PNG";
inline constexpr std::string_view jpeg_signature = "\xFF\xD8\xFF";

/// Rejects a file that is empty, or whose first bytes show an archive, UTF-16 text, a Git LFS pointer or a
/// web page.
void reject_wrong_file_type(std::string_view file_start);

std::string_view without_byte_order_mark(std::string_view text);

}  // namespace tafoni::io
