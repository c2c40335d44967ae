#include "output/bake/complete_files.h"

#include <tiffio.h>

#include <cstdint>
#include <fstream>

namespace tafoni::bake {
namespace {

namespace fs = std::filesystem;

/// Reads an integer in native byte order, as Tafoni writes it. Past the end, returns 0 and fails the stream.
template <class Integer>
std::uintmax_t read_at(std::istream& file, std::uintmax_t offset) {
    Integer number = 0;
    file.seekg(static_cast<std::streamoff>(offset)).read(reinterpret_cast<char*>(&number), sizeof number);
    return number;
}

bool is_complete_glb(std::istream& file, std::uintmax_t size) {
    // A GLB file starts with three 32-bit integers: its magic number, version and total length.
    constexpr int length_offset = 8;
    return read_at<std::uint32_t>(file, length_offset) == size;
}

/// The image file directory (IFD) and its tags' values come last, so truncation damages them first.
/// libtiff would only warn of a truncated value.
bool is_complete_tiff(std::istream& file, std::uintmax_t size) {
    // Bytes 4 to 7 of the file give the IFD's offset. The IFD is a 2-byte count, the entries, and a 4-byte
    // link to the next IFD. An entry is a tag (2 bytes), a type (2), a count (4) and a value or offset (4).
    constexpr int entry_bytes = 12;
    const std::uintmax_t directory = read_at<std::uint32_t>(file, 4);
    const std::uintmax_t end = directory + 2 + entry_bytes * read_at<std::uint16_t>(file, directory);
    if (directory == 0 || end == directory + 2 || end + 4 > size) return false;
    for (std::uintmax_t entry = directory + 2; entry < end; entry += entry_bytes) {
        const std::uintmax_t type = read_at<std::uint16_t>(file, entry + 2);
        if (type > TIFF_IFD8) return false;
        const std::uintmax_t bytes =
            TIFFDataWidth(static_cast<TIFFDataType>(type)) * read_at<std::uint32_t>(file, entry + 4);
        // A value of up to four bytes is stored in its entry, and a longer one at an offset.
        if (bytes > 4 && read_at<std::uint32_t>(file, entry + 8) + bytes > size) return false;
    }
    return true;
}

}  // namespace

bool is_complete_file(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error || size == 0) return false;
    std::ifstream file(path, std::ios::binary);
    if (path.extension() == ".glb") return is_complete_glb(file, size);
    if (path.extension() == ".csv") return read_at<std::uint8_t>(file, size - 1) == '\n';
    return path.extension() != ".tif" || is_complete_tiff(file, size);
}

}  // namespace tafoni::bake
