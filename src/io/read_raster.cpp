// Reads a DEM (digital elevation model) through GDAL: GeoTIFF, VRT, IMG, DTED, netCDF and SRTM. A band is one
// channel of a raster, and a sidecar is a metadata file beside it, such as a .prj. In messages, "it" is the
// file.
#include "asset/bands.h"
#include "core/progress.h"
#include "core/text.h"
#include "gis/source_files.h"
#include "io/dem_readers.h"
#include "io/figure_readers.h"
#include "io/formats.h"
#include "io/writers.h"
#include "platform/utf8.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::io {
namespace {

namespace fs = std::filesystem;

gis::RasterFile::RowListener row_progress(ProgressMeter& meter, const Grid<float>& grid) {
    return [&meter, width = grid.width()](int /*row*/) { meter.advance(width); };
}

/// Reads the first three bands as an image. A pixel is transparent only if all three are no-data.
Image read_rgb_bands(const gis::RasterFile& file, ReadState& state) {
    Grid<float> band = allocate_grid(file.info().size.width, file.info().size.height, state);
    Image picture = allocate_image(band.width(), band.height(), state);
    ProgressMeter meter(state.context, reading_stage, 3 * static_cast<double>(band.size()));
    std::ranges::fill(picture, Pixel{});
    int index = 0;
    for (std::uint8_t Pixel::*channel : {&Pixel::red, &Pixel::green, &Pixel::blue}) {
        file.read(index++, band.view(), row_progress(meter, band));
        file.apply_mask(band.view(), row_progress(meter, band));
        parallel_for_samples(state.context, band, [&](int column, int row) {
            const float value = band(column, row);
            picture(column, row).*channel =
                static_cast<std::uint8_t>(std::isnan(value) ? file.info().no_data.value_or(0) : value);
            if (!std::isnan(value)) picture(column, row).alpha = 255;
        });
    }
    return picture;
}

/// Decodes heights from the colours of an 8-bit RGB raster, if they encode any. Returns whether they did.
bool decode_rgb_bands(Dem& dem, const gis::RasterFile& file, const DemRequest& request, ReadState& state) {
    const gis::RasterInfo& info = file.info();
    if (info.bands >= 3 && info.max_unsigned_value == 255 && dem.values.size() <= max_image_pixels) {
        const Image picture = read_rgb_bands(file, state);
        const auto has_hue = [](Pixel pixel) {
            return pixel.red != pixel.green || pixel.green != pixel.blue;
        };
        if (has_color_coding(request.coding) || find_sample(state.context, picture, has_hue))
            decode_colors(dem, picture, request, state);
    } else if (has_color_coding(request.coding)) {
        reject("It has no 8-bit colours, which --encoding and --legend are for. Leave them out.");
    }
    return dem.format != info.format;  // Decoding adds the encoding's name to the format.
}

/// Records how samples convert to heights. With `integers_are_grey`, unsigned integer samples are marked as
/// grey levels instead, by setting `dem.white` to their maximum.
void set_height_scale(Dem& dem, const gis::RasterInfo& info, bool integers_are_grey) {
    if (info.bands > 1)
        dem.notes.push_back(fmt::format("The first of {} bands was taken as the heights.", info.bands));
    if (info.max_unsigned_value && integers_are_grey) {
        dem.white = info.max_unsigned_value;
        return;
    }
    if (info.max_unsigned_value && !info.placement) {
        dem.height_notes.emplace_back(
            "The samples were taken as metres; if they are shades of grey, give --input-range.");
    }
    dem.scale = info.scale;
    dem.offset = info.offset;
    if (info.scale != 1 || info.offset != 0)
        dem.notes.push_back(
            fmt::format("The file's scale of {} and offset of {} were applied.", info.scale, info.offset));
    dem.height_unit = info.system && info.system->height_unit ? info.system->height_unit : info.height_unit;
}

void georeference_from_raster(Dem& dem, const gis::RasterInfo& info, const fs::path& path, ReadState& state) {
    if (info.placement)
        return set_georeference(dem, *info.placement,
                                info.system ? info.system : read_prj_sidecar(path, state));
    if (info.has_control_points)
        dem.notes.emplace_back(
            "Only control points place it, and they were not used. Apply them with gdalwarp.");
}

/// If Tafoni wrote the GeoTIFF, restores its sample spacing and its origin in the world (X east, Z south).
void recognise_own_geotiff(Dem& dem, const gis::RasterFile& file, const fs::path& path) {
    assert(dem.map);
    const gis::RasterInfo& info = file.info();
    // Tafoni's files have PixelIsPoint registration and NaN as the no-data value. So do many surveys, so it
    // takes the writer's layout or its metadata item to prove that one is an export.
    if (!info.samples_are_points || !std::isnan(info.no_data.value_or(0))) return;
    dem.is_own_export = info.format == "GeoTIFF" && has_own_tiff_layout(path);
    const MapFrame& frame = *dem.map;
    // Without a real coordinate system, X = x and Z = -y. Writing `0 - y` avoids a negative zero.
    dem.saved_origin = frame.has_datum() ? glm::dvec2(0) : glm::dvec2(frame.origin.x, 0 - frame.origin.y);
    // A metadata item holds "X Z spacing x y step". The last three repeat the georeference as Tafoni wrote
    // it. If they no longer match, a GIS has cropped or warped the grid, and the first three are stale.
    const std::string placement_text = file.metadata(geotiff_position_key);
    std::vector<double> numbers;
    for (const std::string_view word : split(placement_text, " "))
        numbers.push_back(parse_number(word).value_or(NAN));
    if (numbers.size() != 6 || glm::dvec2(numbers[3], numbers[4]) != frame.origin ||
        numbers[5] != frame.per_x.x)
        return;
    dem.saved_origin = {numbers[0], numbers[1]};
    dem.cell = Extent<double>{numbers[2]};
    dem.is_own_export = true;
}

Dem read_first_band(const gis::RasterFile& file, ReadState& state) {
    const gis::RasterInfo& info = file.info();
    if (info.is_photograph)
        reject("It is a colour photograph, not a grid of heights. Use the elevation file of the same place.");
    Dem dem = {.format = info.format, .values = allocate_grid(info.size.width, info.size.height, state)};
    ProgressMeter meter(state.context, reading_stage, static_cast<double>(dem.values.size()));
    file.read(0, dem.values.view(), row_progress(meter, dem.values));
    dem.declares_no_data = info.no_data.has_value();
    dem.has_declared_voids =
        !std::isnan(info.no_data.value_or(NAN)) &&
        find_sample(state.context, dem.values, [](float value) { return std::isnan(value); }) != nullptr;
    if (file.apply_mask(dem.values.view(), row_progress(meter, dem.values)))
        state.note_misreading_in_v0_1("it ignored the mask of voids");
    state.is_portable = state.is_portable && info.is_portable;
    return dem;
}

/// The size of an SRTM tile, which is a square of 16-bit samples with no header.
constexpr std::size_t hgt_bytes(std::size_t side) {
    return 2 * side * side;
}

/// Parses the longitude and latitude from an SRTM file name that contains something like N44W072.
std::optional<glm::ivec2> south_west_corner(const fs::path& path) {
    constexpr std::string_view pattern = "n00e000";  // Matches n or s, two digits, e or w, and three digits.
    const auto fits = [](char letter, char wanted) {
        if (wanted == '0') return letter >= '0' && letter <= '9';
        return letter == wanted || letter == (wanted == 'n' ? 's' : 'w');
    };
    const std::string name = lower_case(to_utf8(path.filename()));
    const auto corner = std::search(name.begin(), name.end(), pattern.begin(), pattern.end(), fits);
    if (corner == name.end()) return std::nullopt;
    const int north = std::stoi(std::string(corner + 1, corner + 3));
    const int east = std::stoi(std::string(corner + 4, corner + 7));
    return glm::ivec2(corner[3] == 'e' ? east : -east, corner[0] == 'n' ? north : -north);
}

}  // namespace

std::optional<Dem> read_raster(const fs::path& path, const DemRequest& request, ReadState& state) {
    const auto file = gis::RasterFile::open(path);
    if (!file) return std::nullopt;
    const gis::RasterInfo& info = file->info();
    Dem dem = read_first_band(*file, state);
    if (decode_rgb_bands(dem, *file, request, state)) {
        dem.height_unit = 1;  // Decoded colours are in metres.
    } else {
        set_height_scale(dem, info, request.integers_are_grey);
    }
    if (!info.variable.empty())
        dem.notes.push_back(fmt::format("Its variable {} was taken as the heights.", info.variable));
    georeference_from_raster(dem, info, path, state);
    if (dem.map) {
        recognise_own_geotiff(dem, *file, path);
    } else if (dem.format == "GeoTIFF") {
        dem.format = "TIFF";
    }
    return dem;
}

bool is_hgt_size(std::size_t bytes) {
    return bytes == hgt_bytes(1201) || bytes == hgt_bytes(3601);
}

Dem read_hgt(const fs::path& path, ReadState& state) {
    const std::optional<glm::ivec2> corner = south_west_corner(path);
    const auto file =
        gis::RasterFile::open_srtm(state.load_file(path, hgt_bytes(3601)), corner.value_or(glm::ivec2(0)));
    Dem dem = read_first_band(*file, state);
    set_georeference(dem, file->info().placement.value(), gis::wgs84());
    if (corner) return dem;
    // Without a latitude, measure the cells at the equator and drop the georeference.
    dem.middle = {0, 0};
    measure_cell(dem, state.context);
    dem.map.reset();
    dem.cell_note += " The name gives no latitude: name the tile like N44W072.hgt, or give --cell.";
    return dem;
}

void georeference_from_sidecars(Dem& dem, const fs::path& path, ReadState& state) {
    if (gis::sidecars_of(path).empty()) return;
    if (const auto file = gis::RasterFile::open(path))
        georeference_from_raster(dem, file->info(), path, state);
    // Heights decoded from colours are in metres, whatever the map's unit.
    dem.height_unit = 1;
}

std::optional<gis::CoordinateSystem> read_prj_sidecar(const fs::path& path, ReadState& state) {
    return state.try_or_warn([&] { return gis::read_prj_sidecar(path); });
}

}  // namespace tafoni::io
