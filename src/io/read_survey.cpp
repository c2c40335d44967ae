// Picks a reader by what the file holds, and by its name only where the format has no signature.
#include "core/text.h"
#include "io/figure_readers.h"
#include "io/readers.h"
#include "io/survey_heights.h"

#include <algorithm>
#include <array>

namespace tafoni::io {

namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::string_view exr_signature = "\x76\x2f\x31\x01";
constexpr std::array table_extensions = {".csv"sv, ".tsv"sv, ".txt"sv};
constexpr std::array raw_extensions = {".r16"sv, ".raw"sv, ".r32"sv};

/// Of a file that is held whole. A table takes several times its size once it is split into fields.
constexpr std::size_t largest_grid_bytes = std::size_t{2} << 30;
constexpr std::size_t largest_table_bytes = std::size_t{512} << 20;

bool is_among(std::string_view word, std::span<const std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

Survey read_picture(const fs::path& path, const SurveyRequest& request, Intake& intake) {
    const std::string bytes = intake.claimed_file(path, largest_grid_bytes);
    Survey survey = read_png(bytes, intake);
    if (names_colors(request.coding) || (survey.colored && survey.values.size() <= most_pixels)) {
        Image picture = read_png_image(bytes, intake);
        decode_colors(survey, picture, request, intake);
        if (request.is_world) survey.colors = std::move(picture);
    }
    place_by_sidecars(survey, path, intake);
    return survey;
}

/// Nothing if it is no text that holds heights.
std::optional<Survey> read_text(const fs::path& path, std::string_view opening, Intake& intake) {
    const std::string extension = extension_of(path);
    const auto text = [&](std::size_t most) { return intake.claimed_file(path, most); };
    if (opening.find('\0') != std::string::npos) return std::nullopt;
    if (extension == ".asc" || is_ascii_grid(without_byte_order_mark(opening)))
        return read_ascii_grid(without_byte_order_mark(text(largest_grid_bytes)), system_beside(path, intake),
                               intake);
    if (extension == ".xyz")
        return read_xyz(without_byte_order_mark(text(largest_table_bytes)), system_beside(path, intake),
                        intake);
    if (!is_among(extension, table_extensions)) return std::nullopt;
    return read_csv(without_byte_order_mark(text(largest_table_bytes)), path, intake);
}

/// Of the formats that have no colours and that GDAL does not read.
std::optional<Survey> read_plain(const fs::path& path, std::string_view opening, std::size_t bytes,
                                 const GridCoding& coding, Intake& intake) {
    const std::string extension = extension_of(path);
    // Any bytes can open a file with no header, so its name or size is the better witness.
    if (is_among(extension, raw_extensions) && bytes > 0)
        return read_raw(path, extension == ".r32", coding.samples, intake);
    if (extension == ".hgt" && is_hgt_size(bytes)) return read_hgt(path, intake);
    reject_impostor(opening);
    if (opening.starts_with(exr_signature))
        return read_exr(intake.claimed_file(path, largest_grid_bytes), intake);
    if (opening.starts_with(jpeg_signature))
        reject("It is a JPEG, whose compression mars heights. Use a PNG or a GeoTIFF.");
    return read_text(path, opening, intake);
}

Survey read_by_format(const fs::path& path, const SurveyRequest& request, Intake& intake) {
    constexpr std::size_t opening_bytes = 1024;
    InputStream file(path);
    const std::string opening = file.read(opening_bytes);
    if (opening.starts_with(png_signature)) return read_picture(path, request, intake);
    if (auto survey = read_plain(path, opening, file.size(), request.coding, intake)) {
        if (names_colors(request.coding))
            reject(
                "It is not a PNG or a colour raster, which --encoding and --legend are for. Leave them out.");
        return std::move(*survey);
    }
    if (auto survey = read_raster(path, request, intake)) return std::move(*survey);
    if (extension_of(path) == ".hgt")
        reject("An .hgt tile has 2884802 or 25934402 bytes, and this has {}. Download it again.",
               file.size());
    reject(
        "It is not GeoTIFF, VRT, IMG, DTED, netCDF, ESRI ASCII, XYZ, an SRTM .hgt, PNG, EXR, an .r16, an "
        ".r32 or a "
        ".csv. Convert it to one of those.");
}

void heed_coding(Survey& survey, const fs::path& path, const GridCoding& coding) {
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
}

}  // namespace

Survey read_survey(std::span<const fs::path> paths, const SurveyRequest& request, Intake& intake) {
    if (paths.empty()) fail(ErrorKind::bad_value, "No elevation file was named. Give at least one.");
    if (!request.coding.legend.empty() && request.coding.encoding)
        fail(ErrorKind::bad_value, "--legend and --encoding both say what colours mean. Leave one out.");
    std::vector<Survey> tiles;
    double samples = 0;
    const double held_before = intake.held_bytes;
    for (const fs::path& path : paths) {
        reading_grid(path, [&] {
            const double held = intake.held_bytes;
            const Survey& tile = tiles.emplace_back(read_by_format(path, request, intake));
            // The reader has freed all else that it claimed.
            intake.held_bytes = held + bytes_of(tile.values) + bytes_of(tile.colors);
            if (paths.size() > 1 && !tile.map)
                reject("It does not say where it lies, so it cannot be one of several tiles. Give it alone.");
            samples += static_cast<double>(tile.values.size());
            if (samples > largest_square * largest_square)
                reject("With it the tiles are over the limit of {0} x {0} samples. Give fewer.",
                       largest_square);
        });
    }
    return reading_grid(paths.front(), [&] {
        Survey survey =
            tiles.size() > 1 ? join_tiles(std::move(tiles), paths, intake) : std::move(tiles.front());
        intake.held_bytes = held_before + bytes_of(survey.values) + bytes_of(survey.colors);
        heed_coding(survey, paths.front(), request.coding);
        measure_cell(survey, intake.context);
        return survey;
    });
}

}  // namespace tafoni::io
