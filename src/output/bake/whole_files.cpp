#include "output/bake/whole_files.h"

#include <tiffio.h>

#include <cstdint>
#include <fstream>

namespace tafoni::bake {
namespace {

namespace fs = std::filesystem;

/// In Tafoni's own byte order. Past the end it is 0, and the stream fails.
template <class Integer>
std::uintmax_t read_at(std::istream& file, std::uintmax_t offset) {
    Integer number = 0;
    file.seekg(static_cast<std::streamoff>(offset)).read(reinterpret_cast<char*>(&number), sizeof number);
    return number;
}

bool is_whole_glb(std::istream& file, std::uintmax_t size) {
    constexpr int length_at = 8;
    return read_at<std::uint32_t>(file, length_at) == size;
}

/// The directory and its tags' values follow the samples. libtiff would only warn of a value that is cut off.
bool is_whole_tiff(std::istream& file, std::uintmax_t size) {
    constexpr int entry_bytes = 12;
    const std::uintmax_t directory = read_at<std::uint32_t>(file, 4);
    const std::uintmax_t end = directory + 2 + entry_bytes * read_at<std::uint16_t>(file, directory);
    if (directory == 0 || end == directory + 2 || end + 4 > size) return false;
    for (std::uintmax_t entry = directory + 2; entry < end; entry += entry_bytes) {
        const auto type = static_cast<TIFFDataType>(read_at<std::uint16_t>(file, entry + 2));
        const std::uintmax_t bytes = TIFFDataWidth(type) * read_at<std::uint32_t>(file, entry + 4);
        if (bytes > 4 && read_at<std::uint32_t>(file, entry + 8) + bytes > size) return false;
    }
    return true;
}

}  // namespace

bool is_whole_file(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error || size == 0) return false;
    std::ifstream file(path, std::ios::binary);
    if (path.extension() == ".glb") return is_whole_glb(file, size);
    return path.extension() != ".tif" || is_whole_tiff(file, size);
}

}  // namespace tafoni::bake
