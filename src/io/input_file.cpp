#include "io/input_file.h"

#include "core/text.h"
#include "platform/utf8.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <vector>

namespace tafoni::io {
namespace {

namespace fs = std::filesystem;

/// A kind of file that people often give by mistake, recognised by its first bytes.
struct WrongFileType {
    std::string_view signature;
    std::string_view advice;
};

constexpr auto wrong_file_types = std::to_array<WrongFileType>({
    {"PK\x03\x04", "It is a zip archive, a KMZ or a spreadsheet. Unpack it, or save the sheet as CSV."},
    {"\x1f\x8b", "It is compressed with gzip. Unpack it first."},
    {"\xFF\xFE", "It is UTF-16 text. Save it as UTF-8."},
    {"\xFE\xFF", "It is UTF-16 text. Save it as UTF-8."},
    {"version https://git-lfs", "It is a Git LFS pointer. Fetch the file itself with git lfs pull."},
    {"<!doctype html", "It is a web page, perhaps from a download that failed. Download it again."},
    {"<html", "It is a web page, perhaps from a download that failed. Download it again."},
});

/// Advice for a missing file: suggests a similar name from the same folder, if there is one.
std::string advice_for_missing(const fs::path& path) {
    std::vector<std::string> neighbours;
    std::error_code error;
    for (fs::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        neighbours.push_back(to_utf8(entry->path().filename()));
    }
    std::sort(neighbours.begin(), neighbours.end());
    const std::vector<std::string_view> names(neighbours.begin(), neighbours.end());
    const auto nearest = nearest_name(to_utf8(path.filename()), names);
    return nearest ? fmt::format("Did you mean '{}'?", *nearest) : "Check the path.";
}

std::string last_system_error() {
    return std::generic_category().message(errno != 0 ? errno : EIO);
}

}  // namespace

InputStream::InputStream(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found)
        reject("There is no such file. {}", advice_for_missing(path));
    if (!error && !fs::is_regular_file(status)) reject("It is a folder, a pipe or a device. Name a file.");
    if (!error) size_ = fs::file_size(path, error);
    if (error) reject("{}. Check the path.", error.message());
    stream_.open(path, std::ios::binary);
    if (!stream_) reject("{}. Check who may read it.", last_system_error());
}

std::string InputStream::read(std::size_t count) {
    std::string bytes(std::min(count, size_ - position_), '\0');
    if (!stream_.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
        reject("{}. Try again from a copy.", last_system_error());
    }
    position_ += bytes.size();
    return bytes;
}

void InputStream::require_max_size(std::size_t bytes) const {
    if (size_ <= bytes) return;
    reject("It is over {}, the limit for its format. Simplify it, or make it smaller.",
           bytes_text(static_cast<double>(bytes)));
}

std::string read_bytes(const fs::path& path, std::size_t max_bytes) {
    InputStream file(path);
    file.require_max_size(max_bytes);
    return file.read(file.size());
}

void reject_wrong_file_type(std::string_view file_start) {
    constexpr std::size_t max_signature_bytes = 32;
    if (file_start.empty()) reject("It is empty. Export or download it again.");
    const std::string start = lower_case(file_start.substr(0, max_signature_bytes));
    for (const WrongFileType& type : wrong_file_types) {
        if (start.starts_with(lower_case(type.signature))) reject("{}", type.advice);
    }
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

}  // namespace tafoni::io
