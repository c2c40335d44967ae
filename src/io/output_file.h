// Atomic file output: bytes go to a temporary file, which is renamed into place once it is complete.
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

/// The free space on the disk that holds the existing `path`. Infinite if it is unknown.
double free_bytes(const std::filesystem::path& path);

/// A name for a hidden temporary file or folder, unique among threads, processes and machines.
std::filesystem::path temporary_name();
/// Whether the path's name came from `temporary_name`. A killed process leaves such files behind.
bool has_temporary_name(const std::filesystem::path& path);

/// Throws an Error of kind `bad_output` with the cause and the fix.
[[noreturn]] void cannot_write(const std::filesystem::path& path, std::error_code error);

/// Calls `write`. In the message of any Error, the path `actual` (such as a temporary folder) is replaced by
/// `shown`, the path that the user asked for.
void with_displayed_path(const std::filesystem::path& actual, const std::filesystem::path& shown,
                         const std::function<void()>& write);

/// While one exists, the files that this thread commits only start to sync, so that the disk works while the
/// next is computed. Its owner must call `finish_sync` on each before it relies on them.
class DeferredSync {
public:
    DeferredSync();
    ~DeferredSync();
    DeferredSync(const DeferredSync&) = delete;
    DeferredSync& operator=(const DeferredSync&) = delete;
};

/// Waits until the file is on the disk. A failure is reported for the path `shown`.
void finish_sync(const std::filesystem::path& path, const std::filesystem::path& shown);

/// A file that appears complete or not at all. Bytes go to a hidden file beside the target. `commit` syncs
/// and renames that file; without a commit, the destructor removes it. Every failure throws an Error of kind
/// `bad_output`.
class OutputFile {
public:
    /// Creates missing folders.
    explicit OutputFile(std::filesystem::path path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// Fails at once if the disk cannot hold `bytes`, rather than after filling it.
    void require_space(double bytes) const;

    void write(std::string_view bytes);

    template <class T>
    void write_binary(std::span<T> values) {
        write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
    }

    /// For libraries that write to a stream. Call `check` straight afterwards, while errno holds the cause.
    [[nodiscard]] std::ofstream& stream() { return stream_; }
    /// Throws if the stream has failed. Also starts a background sync from time to time.
    void check() const;

    /// Throws an Error of kind `bad_output` that names this file.
    [[noreturn]] void fail_with(std::string_view cause) const;

    void commit();

private:
    std::filesystem::path path_;       ///< As the caller spelt it, for messages.
    std::filesystem::path target_;     ///< With symbolic links resolved, so that a link stays a link.
    std::filesystem::path temporary_;  ///< Empty after a commit.
    std::ofstream stream_;
    mutable std::chrono::steady_clock::time_point last_sync_ = std::chrono::steady_clock::now();
};

}  // namespace tafoni::io
