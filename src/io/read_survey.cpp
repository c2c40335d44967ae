// Picks a reader by what the file holds, and by its name only where the format has no signature.
#include "core/text.h"
#include "io/figure_readers.h"
#include "io/input_file.h"
#include "io/readers.h"

#include <algorithm>
#include <array>

namespace tafoni::io {

namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::array tiff_signatures = {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv};
constexpr std::string_view exr_signature = "\x76\x2f\x31\x01";
constexpr std::array table_extensions = {".csv"sv, ".tsv"sv, ".txt"sv};
constexpr std::array raw_extensions = {".r16"sv, ".raw"sv, ".r32"sv};

/// Of a file that is held whole. A table takes several times its size once it is split into fields.
constexpr std::size_t largest_grid_bytes = std::size_t{2} << 30;
constexpr std::size_t largest_table_bytes = std::size_t{512} << 20;

bool is_among(std::string_view word, std::span<const std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

bool names_colors(const GridCoding& coding) {
    return !coding.legend.empty() || coding.encoding.value_or(ColorEncoding::shades) != ColorEncoding::shades;
}

Survey read_picture(std::string_view bytes, const GridCoding& coding) {
    if (names_colors(coding)) return decode_colors(read_png_image(bytes), coding);
    Survey survey = read_png(bytes);
    if (survey.colored && !coding.encoding && survey.values.size() <= most_pixels)
        survey.likely_encoding = likely_encoding(read_png_image(bytes));
    return survey;
}

Survey read_text(const fs::path& path, std::string_view opening) {
    const std::string extension = extension_of(path);
    const bool is_text = opening.find('\0') == std::string::npos;
    if (is_text && (extension == ".asc" || is_ascii_grid(without_byte_order_mark(opening))))
        return read_ascii_grid(without_byte_order_mark(read_bytes(path, largest_grid_bytes)));
    if (is_text && is_among(extension, table_extensions))
        return read_csv(without_byte_order_mark(read_bytes(path, largest_table_bytes)));
    reject(
        "It is not a GeoTIFF, an ESRI ASCII grid, an SRTM .hgt, a PNG, an EXR, an .r16, an .r32 or a .csv. "
        "Convert it to one of those.");
}

Survey read_by_format(const fs::path& path, bool range_given, const GridCoding& coding) {
    constexpr std::size_t opening_bytes = 1024;
    InputStream file(path);
    const std::string opening = file.read(opening_bytes);
    const auto opens_with = [&](std::string_view signature) { return opening.starts_with(signature); };
    const auto bytes = [&] { return read_bytes(path, largest_grid_bytes); };
    const std::string extension = extension_of(path);

    if (opens_with(png_signature)) return read_picture(bytes(), coding);
    // Any bytes can open a file with no header, so its name or size is the better witness.
    const bool is_raw = is_among(extension, raw_extensions) && !opening.empty();
    const bool is_tile = extension == ".hgt" && is_hgt_size(file.size());
    if (!is_raw && !is_tile) reject_impostor(opening);
    if (names_colors(coding))
        reject("It is not a PNG, which --encoding and --legend are for. Leave them out.");
    if (is_raw) return read_raw(bytes(), extension == ".r32", coding.samples);
    if (is_tile) return read_hgt(bytes(), path.filename().string());

    if (std::ranges::any_of(tiff_signatures, opens_with)) return read_geotiff(path, file.size(), range_given);
    if (opens_with(exr_signature)) return read_exr(bytes());
    if (opens_with(jpeg_signature))
        reject("It is a JPEG, whose compression mars heights. Use a PNG or a GeoTIFF.");
    if (extension == ".hgt")
        reject("An .hgt tile has 2884802 or 25934402 bytes, and this has {}. Download it again.",
               file.size());
    return read_text(path, opening);
}

}  // namespace

Survey read_survey(const fs::path& path, bool range_given, const GridCoding& coding) {
    if (!coding.legend.empty() && coding.encoding)
        fail(ErrorKind::bad_value, "--legend and --encoding both say what colours mean. Leave one out.");
    Survey survey = read_by_format(path, range_given, coding);
    if (coding.samples && !survey.format.starts_with("raw"))
        survey.notes.emplace_back("The file gives its own size, so --input-samples was not used.");
    if (coding.south_first && survey.map) {
        survey.notes.emplace_back("The file says where north is, so --south-first was not used.");
    } else if (coding.south_first) {
        reverse_rows(survey.values);
    } else if (extension_of(path) == ".raw") {
        survey.notes.emplace_back(
            "The first row was taken as north; for a file from Unity, give --south-first.");
    }
    return survey;
}

}  // namespace tafoni::io
