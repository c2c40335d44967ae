#include "io/output_file.h"

#include "core/fail.h"
#include "core/text.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "platform/utf8.h"

#include <cassert>
#include <cerrno>
#include <cmath>
#include <random>

namespace tafoni::io {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".tafoni-";
constexpr std::string_view temporary_extension = ".part";

/// How often a background sync starts, so that the final sync is too short to delay a cancellation.
constexpr std::chrono::milliseconds sync_interval(100);

thread_local int live_deferred_syncs = 0;

std::string explain_write_error(std::error_code error) {
    if (error == std::errc::device_or_resource_busy)
        return "It is open in another program, or read-only. Close it there, or choose another name.";
    const bool full = error == std::errc::no_space_on_device || error == std::errc::file_too_large;
    return fmt::format("{}. {}", error.message(),
                       full ? "Free some space, or ask for less." : "Choose another place.");
}

}  // namespace

fs::path temporary_name() {
    std::random_device entropy;
    return path_from_utf8(
        fmt::format("{}{:08x}{:08x}{}", temporary_prefix, entropy(), entropy(), temporary_extension));
}

bool has_temporary_name(const fs::path& path) {
    const std::string name = to_utf8(path.filename());
    return name.starts_with(temporary_prefix) && name.ends_with(temporary_extension);
}

void cannot_write(const fs::path& path, std::error_code error) {
    fail(ErrorKind::bad_output, "Cannot write {}: {}", to_utf8(path), explain_write_error(error));
}

void with_displayed_path(const fs::path& actual, const fs::path& shown,
                         const std::function<void()>& write) try {
    write();
} catch (const Error& error) {
    std::string message = error.what();
    const std::size_t at = message.find(to_utf8(actual));
    if (at == std::string::npos) throw;
    throw Error(error.kind(), message.replace(at, to_utf8(actual).size(), to_utf8(shown)));
}

double free_bytes(const fs::path& path) {
    std::error_code error;
    const fs::space_info disk = fs::space(path, error);
    // Some network file systems report no capacity at all.
    return error || disk.capacity == 0 ? INFINITY : static_cast<double>(disk.available);
}

DeferredSync::DeferredSync() {
    ++live_deferred_syncs;
}

DeferredSync::~DeferredSync() {
    --live_deferred_syncs;
}

void finish_sync(const fs::path& path, const fs::path& shown) {
    if (const std::error_code error = platform::sync_to_disk(path)) cannot_write(shown, error);
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    std::error_code error;
    const fs::file_status existing = fs::status(path_, error);
    if (!path_.has_filename() || (fs::exists(existing) && !fs::is_regular_file(existing))) {
        fail_with("It is a folder or a device. Choose another name.");
    }
    target_ = platform::canonical_path(path_, error);
    if (!error) fs::create_directories(target_.parent_path(), error);
    if (error) fail_with(explain_write_error(error));

    temporary_ = target_.parent_path() / temporary_name();
    stream_.open(temporary_, std::ios::binary);
    check();
}

OutputFile::~OutputFile() {
    std::error_code ignored;
    stream_.close();
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::require_space(double bytes) const {
    const double available = free_bytes(temporary_);
    if (bytes <= available) return;
    fail_with(fmt::format("It needs {} and the disk has {}. Free some space, or ask for less.",
                          bytes_text(bytes), bytes_text(available)));
}

void OutputFile::write(std::string_view bytes) {
    stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    check();
}

void OutputFile::check() const {
    if (!stream_) fail_with(explain_write_error({errno != 0 ? errno : EIO, std::generic_category()}));
    const auto now = std::chrono::steady_clock::now();
    if (now - last_sync_ < sync_interval) return;
    last_sync_ = now;
    platform::begin_sync(temporary_);
}

void OutputFile::fail_with(std::string_view cause) const {
    fail(ErrorKind::bad_output, "Cannot write {}: {}", to_utf8(path_), cause);
}

void OutputFile::commit() {
    assert(!temporary_.empty());
    stream_.close();
    check();
    if (live_deferred_syncs > 0) platform::begin_sync(temporary_);
    std::error_code error = live_deferred_syncs > 0 ? std::error_code() : platform::sync_to_disk(temporary_);
    if (!error) error = platform::move_file(temporary_, target_);
    if (error) fail_with(explain_write_error(error));
    temporary_.clear();
}

}  // namespace tafoni::io
