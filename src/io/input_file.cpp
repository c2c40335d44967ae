#include "io/input_file.h"

#include "core/text.h"

#include <algorithm>
#include <cerrno>
#include <vector>

namespace tafoni::io {
namespace {

namespace fs = std::filesystem;

/// Advice for a path that leads nowhere: a file beside it with nearly that name, if there is one.
std::string advice_for_missing(const fs::path& path) {
    std::vector<std::string> neighbours;
    std::error_code error;
    for (fs::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        neighbours.push_back(entry->path().filename().string());
    }
    std::sort(neighbours.begin(), neighbours.end());
    const std::vector<std::string_view> names(neighbours.begin(), neighbours.end());
    const auto nearest = nearest_name(path.filename().string(), names);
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

std::string read_bytes(const fs::path& path) {
    InputStream file(path);
    return file.read(file.size());
}

}  // namespace tafoni::io
