// Chooses a reader for a DEM (digital elevation model) by the file's signature, or by its extension for
// formats that have none. A `GridCoding` holds the user's options for what a file cannot say itself, such as
// its colour encoding or row order. In error messages, "it" is the file.
#include "core/text.h"
#include "io/dem_heights.h"
#include "io/dem_readers.h"
#include "io/figure_readers.h"

#include <algorithm>
#include <array>

namespace tafoni::io {

namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::string_view exr_signature = "\x76\x2f\x31\x01";
constexpr std::array table_extensions = {".csv"sv, ".tsv"sv, ".txt"sv};
constexpr std::array raw_extensions = {".r16"sv, ".raw"sv, ".r32"sv};

/// Limits on files that are loaded whole. A table takes several times its size once it is split into fields.
constexpr std::size_t max_grid_file_bytes = std::size_t{2} << 30;
constexpr std::size_t max_table_file_bytes = std::size_t{512} << 20;

/// Reads a PNG's brightness as heights, or decodes its colours if they encode heights.
Dem read_png_dem(const fs::path& path, const DemRequest& request, ReadState& state) {
    const std::string bytes = state.load_file(path, max_grid_file_bytes);
    Dem dem = read_png(bytes, state);
    if (has_color_coding(request.coding) || (dem.colored && dem.values.size() <= max_image_pixels)) {
        Image picture = read_png_image(bytes, state);
        decode_colors(dem, picture, request, state);
        // For a planet's map, keep the colours, which may show where the sea is.
        if (request.is_planet_map) dem.colors = std::move(picture);
    }
    georeference_from_sidecars(dem, path, state);
    return dem;
}

/// Reads ESRI ASCII, XYZ or CSV. Empty if the file is none of those.
std::optional<Dem> read_text_dem(const fs::path& path, std::string_view file_start, ReadState& state) {
    const std::string extension = extension_of(path);
    const auto text = [&](std::size_t max_bytes) { return state.load_file(path, max_bytes); };
    if (file_start.find('\0') != std::string::npos) return std::nullopt;
    if (extension == ".asc" || is_ascii_grid(without_byte_order_mark(file_start)))
        return read_ascii_grid(without_byte_order_mark(text(max_grid_file_bytes)),
                               read_prj_sidecar(path, state), state);
    if (extension == ".xyz")
        return read_xyz(without_byte_order_mark(text(max_table_file_bytes)), read_prj_sidecar(path, state),
                        state);
    if (!is_one_of(extension, table_extensions)) return std::nullopt;
    return read_csv(without_byte_order_mark(text(max_table_file_bytes)), path, state);
}

/// Reads the formats that have no colours and do not need GDAL to identify them. Empty for any other.
std::optional<Dem> read_colorless_dem(const fs::path& path, std::string_view file_start, std::size_t bytes,
                                      const GridCoding& coding, ReadState& state) {
    const std::string extension = extension_of(path);
    // A headerless file can start with any bytes, so go by its extension and size before any signature.
    if (is_one_of(extension, raw_extensions) && bytes > 0)
        return read_raw(path, extension == ".r32", coding.samples, state);
    if (extension == ".hgt" && is_hgt_size(bytes)) return read_hgt(path, state);
    reject_wrong_file_type(file_start);
    if (file_start.starts_with(exr_signature))
        return read_exr(state.load_file(path, max_grid_file_bytes), state);
    if (file_start.starts_with(jpeg_signature))
        reject("It is a JPEG, whose compression mars heights. Use a PNG or a GeoTIFF.");
    return read_text_dem(path, file_start, state);
}

Dem read_by_format(const fs::path& path, const DemRequest& request, ReadState& state) {
    constexpr std::size_t start_bytes = 1024;
    InputStream file(path);
    const std::string file_start = file.read(start_bytes);
    if (file_start.starts_with(png_signature)) return read_png_dem(path, request, state);
    if (auto dem = read_colorless_dem(path, file_start, file.size(), request.coding, state)) {
        if (has_color_coding(request.coding))
            reject(
                "It is not a PNG or a colour raster, which --encoding and --legend are for. Leave them out.");
        return std::move(*dem);
    }
    if (auto dem = read_raster(path, request, state)) return std::move(*dem);
    if (extension_of(path) == ".hgt")
        reject("An .hgt tile has 2884802 or 25934402 bytes, and this has {}. Download it again.",
               file.size());
    reject(
        "It is not GeoTIFF, VRT, IMG, DTED, netCDF, ESRI ASCII, XYZ, an SRTM .hgt, PNG, EXR, an .r16, an "
        ".r32 or a .csv. Convert it to one of those.");
}

/// Applies --south-first, and notes the options that do not apply to this file.
void apply_grid_coding(Dem& dem, const fs::path& path, const GridCoding& coding) {
    if (coding.samples && !dem.format.starts_with("raw"))
        dem.notes.emplace_back("The file gives its own size, so --input-samples was not used.");
    if (coding.south_first && dem.map) {
        dem.notes.emplace_back("The file says where north is, so --south-first was not used.");
    } else if (coding.south_first) {
        reverse_rows(dem.values);
    } else if (extension_of(path) == ".raw") {
        dem.notes.emplace_back(
            "The first row was taken as north; for a file from Unity, give --south-first.");
    }
}

}  // namespace

Dem read_dem(std::span<const fs::path> paths, const DemRequest& request, ReadState& state) {
    if (paths.empty()) fail(ErrorKind::bad_value, "No elevation file was named. Give at least one.");
    if (!request.coding.legend.empty() && request.coding.encoding)
        fail(ErrorKind::bad_value, "--legend and --encoding both say what colours mean. Leave one out.");
    std::vector<Dem> tiles;
    double samples = 0;
    const double bytes_before_all = state.held_bytes;
    for (const fs::path& path : paths) {
        with_dem_errors(path, [&] {
            const double bytes_before_tile = state.held_bytes;
            const Dem& tile = tiles.emplace_back(read_by_format(path, request, state));
            // The reader has freed its working memory, so only the tile still counts against the budget.
            state.held_bytes = bytes_before_tile + bytes_of(tile.values) + bytes_of(tile.colors);
            if (paths.size() > 1 && !tile.map)
                reject("It does not say where it lies, so it cannot be one of several tiles. Give it alone.");
            samples += static_cast<double>(tile.values.size());
            if (samples > max_dem_side * max_dem_side)
                reject("With it the tiles are over the limit of {0} x {0} samples. Give fewer.",
                       max_dem_side);
        });
    }
    return with_dem_errors(paths.front(), [&] {
        Dem dem = tiles.size() > 1 ? join_tiles(std::move(tiles), paths, state) : std::move(tiles.front());
        state.held_bytes = bytes_before_all + bytes_of(dem.values) + bytes_of(dem.colors);
        apply_grid_coding(dem, paths.front(), request.coding);
        measure_cell(dem, state.context);
        return dem;
    });
}

}  // namespace tafoni::io
