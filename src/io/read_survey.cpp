// Picks a reader by what the file holds, and by its name only where the format has no signature.
#include "core/text.h"
#include "io/input_file.h"
#include "io/readers.h"

#include <algorithm>
#include <array>

namespace tafoni::io {
namespace {

using namespace std::string_view_literals;

constexpr std::array tiff_signatures = {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv};
constexpr std::array table_extensions = {".csv"sv, ".tsv"sv, ".txt"sv};

}  // namespace

Survey read_survey(const std::filesystem::path& path, bool range_given) {
    constexpr std::size_t opening_bytes = 1024;
    InputStream file(path);
    const std::string opening = file.read(opening_bytes);

    const auto opens_with = [&](std::string_view signature) { return opening.starts_with(signature); };
    if (std::any_of(tiff_signatures.begin(), tiff_signatures.end(), opens_with)) {
        return read_geotiff(path, file.size(), range_given);
    }
    if (opens_with("\x89PNG")) return read_png(read_bytes(path));
    const std::string extension = extension_of(path);
    // Any bytes can open a tile of heights, so its size is the better witness.
    if (extension == ".hgt" && is_hgt_size(file.size()))
        return read_hgt(read_bytes(path), path.filename().string());
    reject_impostor(opening);
    if (opens_with(jpeg_signature))
        reject("It is a JPEG, whose compression mars heights. Use a PNG or a GeoTIFF.");
    if (extension == ".hgt") {
        reject("An .hgt tile has 2884802 or 25934402 bytes, and this has {}. Download it again.",
               file.size());
    }

    const bool is_text = opening.find('\0') == std::string::npos;
    if (is_text && (extension == ".asc" || is_ascii_grid(without_byte_order_mark(opening)))) {
        return read_ascii_grid(without_byte_order_mark(read_bytes(path)));
    }
    if (is_text &&
        std::find(table_extensions.begin(), table_extensions.end(), extension) != table_extensions.end()) {
        return read_csv(without_byte_order_mark(read_bytes(path)));
    }
    reject(
        "It is not a GeoTIFF, an ESRI ASCII grid, an SRTM .hgt, a PNG or a .csv. Convert it to one of "
        "those.");
}

}  // namespace tafoni::io
