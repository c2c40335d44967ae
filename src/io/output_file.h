#pragma once

#include <bit>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <functional>
#include <span>
#include <string_view>

namespace tafoni::io {

static_assert(std::endian::native == std::endian::little, "Binary formats are written straight from memory.");

/// On the disk that holds `path`, which exists. Infinite if that is not known.
double free_bytes(const std::filesystem::path& path);

/// For a hidden file or folder that is being written. Unique among threads, processes and machines.
std::string unfinished_name();
/// Whether it has such a name, as what a killed process leaves behind does.
bool is_unfinished(const std::filesystem::path& path);

/// Throws an Error of kind `bad_output` that says what to do.
[[noreturn]] void cannot_write(const std::filesystem::path& path, std::error_code error);

/// Calls `write`. If its Error names the path `actual`, it names `shown` instead, which is the one that the
/// user knows.
void naming_as(const std::filesystem::path& actual, const std::filesystem::path& shown,
               const std::function<void()>& write);

/// A file that appears whole or not at all. Bytes go to a hidden file beside the target, which `commit`
/// syncs and renames, and the destructor otherwise removes. Every failure throws an Error of kind
/// `bad_output`.
class OutputFile {
public:
    /// Creates missing folders.
    explicit OutputFile(std::filesystem::path path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// Refuses at once what the disk cannot hold, rather than after filling it.
    void require_space(double bytes) const;

    void write(std::string_view bytes);

    template <class T>
    void write_binary(std::span<T> values) {
        write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
    }

    /// For libraries that write by themselves. Call `check` straight after them, while errno holds the cause.
    [[nodiscard]] std::ofstream& stream() { return stream_; }
    void check() const;

    [[noreturn]] void give_up(std::string_view cause) const;

    void commit();

private:
    std::filesystem::path path_;    ///< As the caller spelt it, for messages.
    std::filesystem::path target_;  ///< With links followed, so that a link stays a link.
    std::filesystem::path temporary_;
    std::ofstream stream_;
    mutable std::chrono::steady_clock::time_point last_sync_ = std::chrono::steady_clock::now();
};

}  // namespace tafoni::io
