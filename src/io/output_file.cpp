#include "io/output_file.h"

#include "core/fail.h"
#include "core/text.h"
#include "io/disk.h"

#include <cerrno>
#include <cmath>
#include <random>

namespace tafoni::io {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".tafoni-";
constexpr std::string_view temporary_extension = ".part";

/// The disk is kept at work, so that the last sync is short enough not to hold up a stop.
constexpr std::chrono::milliseconds sync_interval(100);

std::string explain(std::error_code error) {
    const bool full = error == std::errc::no_space_on_device || error == std::errc::file_too_large;
    return fmt::format("{}. {}", error.message(),
                       full ? "Free some space, or ask for less." : "Choose another place.");
}

}  // namespace

std::string unfinished_name() {
    std::random_device entropy;
    return fmt::format("{}{:08x}{:08x}{}", temporary_prefix, entropy(), entropy(), temporary_extension);
}

bool is_unfinished(const fs::path& path) {
    const std::string name = path.filename().string();
    return name.starts_with(temporary_prefix) && name.ends_with(temporary_extension);
}

void cannot_write(const fs::path& path, std::error_code error) {
    fail(ErrorKind::bad_output, "Cannot write {}: {}", path.string(), explain(error));
}

void naming_as(const fs::path& actual, const fs::path& shown, const std::function<void()>& write) try {
    write();
} catch (const Error& error) {
    std::string message = error.what();
    const std::size_t at = message.find(actual.string());
    if (at == std::string::npos) throw;
    throw Error(error.kind(), message.replace(at, actual.string().size(), shown.string()));
}

double free_bytes(const fs::path& path) {
    std::error_code error;
    const fs::space_info disk = fs::space(path, error);
    // Some network file systems report no capacity at all.
    return error || disk.capacity == 0 ? INFINITY : static_cast<double>(disk.available);
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    std::error_code error;
    const fs::file_status existing = fs::status(path_, error);
    if (!path_.has_filename() || (fs::exists(existing) && !fs::is_regular_file(existing))) {
        give_up("It is a folder or a device. Choose another name.");
    }
    target_ = fs::absolute(path_, error);
    if (!error) target_ = fs::weakly_canonical(target_, error);
    if (!error) fs::create_directories(target_.parent_path(), error);
    if (error) give_up(explain(error));

    temporary_ = target_.parent_path() / unfinished_name();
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
    give_up(fmt::format("It needs {} and the disk has {}. Free some space, or ask for less.",
                        bytes_text(bytes), bytes_text(available)));
}

void OutputFile::write(std::string_view bytes) {
    stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    check();
}

void OutputFile::check() const {
    if (!stream_) give_up(explain({errno != 0 ? errno : EIO, std::generic_category()}));
    const auto now = std::chrono::steady_clock::now();
    if (now - last_sync_ < sync_interval) return;
    last_sync_ = now;
    begin_sync(temporary_);
}

void OutputFile::give_up(std::string_view cause) const {
    fail(ErrorKind::bad_output, "Cannot write {}: {}", path_.string(), cause);
}

void OutputFile::commit() {
    stream_.close();
    check();
    std::error_code error = sync_to_disk(temporary_);
    if (!error) fs::rename(temporary_, target_, error);
    if (error) give_up(explain(error));
    temporary_.clear();
}

}  // namespace tafoni::io
