// Surveys from the rasters that GDAL reads.
#include "asset/bands.h"
#include "core/progress.h"
#include "core/text.h"
#include "gis/source_files.h"
#include "io/figure_readers.h"
#include "io/formats.h"
#include "io/readers.h"

#include <algorithm>
#include <cmath>

namespace tafoni::io {
namespace {

namespace fs = std::filesystem;

gis::RasterFile::RowListener counting_rows(ProgressMeter& meter, const Grid<float>& grid) {
    return [&meter, width = grid.width()](int /*row*/) { meter.advance(width); };
}

/// A declared no-data counts only where all three bands have it.
Image colors_of(const gis::RasterFile& file, Intake& intake) {
    Grid<float> band = claimed_grid(file.info().size.width, file.info().size.height, intake);
    Image picture = claimed_image(band.width(), band.height(), intake);
    ProgressMeter meter(intake.context, reading_stage, 3 * static_cast<double>(band.size()));
    std::ranges::fill(picture, Pixel{});
    int index = 0;
    for (std::uint8_t Pixel::*channel : {&Pixel::red, &Pixel::green, &Pixel::blue}) {
        file.read(index++, band.view(), counting_rows(meter, band));
        file.apply_mask(band.view(), counting_rows(meter, band));
        parallel_for_samples(intake.context, band, [&](int column, int row) {
            const float value = band(column, row);
            picture(column, row).*channel =
                static_cast<std::uint8_t>(std::isnan(value) ? file.info().no_data.value_or(0) : value);
            if (!std::isnan(value)) picture(column, row).alpha = 255;
        });
    }
    return picture;
}

/// Returns whether the bands were colours that stood for heights.
bool read_colors(Survey& survey, const gis::RasterFile& file, const SurveyRequest& request, Intake& intake) {
    const gis::RasterInfo& info = file.info();
    if (info.bands >= 3 && info.full_scale == 255 && survey.values.size() <= most_pixels) {
        const Image picture = colors_of(file, intake);
        const auto has_hue = [](Pixel pixel) {
            return pixel.red != pixel.green || pixel.green != pixel.blue;
        };
        if (names_colors(request.coding) || find_sample(intake.context, picture, has_hue))
            decode_colors(survey, picture, request, intake);
    } else if (names_colors(request.coding)) {
        reject("It has no 8-bit colours, which --encoding and --legend are for. Leave them out.");
    }
    return survey.format != info.format;
}

void set_height_scale(Survey& survey, const gis::RasterInfo& info, bool is_image) {
    if (info.bands > 1)
        survey.notes.push_back(fmt::format("The first of {} bands was taken as the heights.", info.bands));
    if (info.full_scale && is_image) {
        survey.white = info.full_scale;
        return;
    }
    if (info.full_scale && !info.placement) {
        survey.height_notes.emplace_back(
            "The samples were taken as metres; if they are shades of grey, give --input-range.");
    }
    survey.scale = info.scale;
    survey.offset = info.offset;
    if (info.scale != 1 || info.offset != 0)
        survey.notes.push_back(
            fmt::format("The file's scale of {} and offset of {} were applied.", info.scale, info.offset));
    survey.height_unit =
        info.system && info.system->height_unit ? info.system->height_unit : info.height_unit;
}

void place(Survey& survey, const gis::RasterInfo& info, const fs::path& path, Intake& intake) {
    if (info.placement)
        return place_on_map(survey, *info.placement, info.system ? info.system : system_beside(path, intake));
    if (info.has_control_points)
        survey.notes.emplace_back(
            "Only control points place it, and they were not used. Apply them with gdalwarp.");
}

/// Finds where a GeoTIFF that Tafoni wrote lay in its world.
void recall_window(Survey& survey, const gis::RasterFile& file) {
    const gis::RasterInfo& info = file.info();
    if (!info.samples_are_points || !std::isnan(info.no_data.value_or(0))) return;
    const MapFrame& frame = *survey.map;
    survey.origin = frame.is_on_body() ? glm::dvec2(0) : glm::dvec2(frame.origin.x, 0 - frame.origin.y);
    const std::string window = file.metadata(geotiff_window);
    std::vector<double> numbers;
    for (const std::string_view word : split(window, " "))
        numbers.push_back(parse_number(word).value_or(NAN));
    if (numbers.size() != 6 || glm::dvec2(numbers[3], numbers[4]) != frame.origin ||
        numbers[5] != frame.per_x.x)
        return;
    survey.origin = {numbers[0], numbers[1]};
    survey.cell = Extent<double>{numbers[2]};
}

Survey read_heights(const gis::RasterFile& file, Intake& intake) {
    const gis::RasterInfo& info = file.info();
    if (info.is_photograph)
        reject("It is a colour photograph, not a grid of heights. Use the elevation file of the same place.");
    Survey survey = {.format = info.format,
                     .values = claimed_grid(info.size.width, info.size.height, intake)};
    ProgressMeter meter(intake.context, reading_stage, static_cast<double>(survey.values.size()));
    file.read(0, survey.values.view(), counting_rows(meter, survey.values));
    survey.declares_no_data = info.no_data.has_value();
    survey.has_declared_voids =
        !std::isnan(info.no_data.value_or(NAN)) &&
        find_sample(intake.context, survey.values, [](float value) { return std::isnan(value); }) != nullptr;
    if (file.apply_mask(survey.values.view(), counting_rows(meter, survey.values)))
        intake.corrections.emplace_back("it ignored the mask of voids");
    intake.is_portable = intake.is_portable && info.is_portable;
    return survey;
}

constexpr std::size_t hgt_bytes(std::size_t side) {
    return 2 * side * side;
}

/// Longitude and latitude, from a name that holds something like N44W072.
std::optional<glm::ivec2> south_west_corner(const fs::path& path) {
    constexpr std::string_view pattern = "n00e000";
    const auto fits = [](char letter, char wanted) {
        if (wanted == '0') return letter >= '0' && letter <= '9';
        return letter == wanted || letter == (wanted == 'n' ? 's' : 'w');
    };
    const std::string name = lower_case(path.filename().string());
    const auto corner = std::search(name.begin(), name.end(), pattern.begin(), pattern.end(), fits);
    if (corner == name.end()) return std::nullopt;
    const int north = std::stoi(std::string(corner + 1, corner + 3));
    const int east = std::stoi(std::string(corner + 4, corner + 7));
    return glm::ivec2(corner[3] == 'e' ? east : -east, corner[0] == 'n' ? north : -north);
}

}  // namespace

std::optional<Survey> read_raster(const fs::path& path, const SurveyRequest& request, Intake& intake) {
    const auto file = gis::RasterFile::open(path);
    if (!file) return std::nullopt;
    const gis::RasterInfo& info = file->info();
    Survey survey = read_heights(*file, intake);
    if (read_colors(survey, *file, request, intake)) {
        survey.height_unit = 1;
    } else {
        set_height_scale(survey, info, request.is_image);
    }
    if (!info.variable.empty())
        survey.notes.push_back(fmt::format("Its variable {} was taken as the heights.", info.variable));
    place(survey, info, path, intake);
    if (survey.map) {
        recall_window(survey, *file);
    } else if (survey.format == "GeoTIFF") {
        survey.format = "TIFF";
    }
    return survey;
}

bool is_hgt_size(std::size_t bytes) {
    return bytes == hgt_bytes(1201) || bytes == hgt_bytes(3601);
}

Survey read_hgt(const fs::path& path, Intake& intake) {
    const std::optional<glm::ivec2> corner = south_west_corner(path);
    const auto file = gis::RasterFile::open_srtm(intake.claimed_file(path, hgt_bytes(3601)),
                                                 corner.value_or(glm::ivec2(0)));
    Survey survey = read_heights(*file, intake);
    place_on_map(survey, file->info().placement.value(), gis::wgs84());
    if (corner) return survey;
    survey.middle = {0, 0};
    measure_cell(survey, intake.context);
    survey.map.reset();
    survey.cell_note += " The name gives no latitude: name the tile like N44W072.hgt, or give --cell.";
    return survey;
}

void place_by_sidecars(Survey& survey, const fs::path& path, Intake& intake) {
    if (gis::sidecars_of(path).empty()) return;
    if (const auto file = gis::RasterFile::open(path)) place(survey, file->info(), path, intake);
    // Colours stand for metres, whatever the map is in.
    survey.height_unit = 1;
}

std::optional<gis::CoordinateSystem> system_beside(const fs::path& path, Intake& intake) {
    return intake.unless_doubtful([&] { return gis::system_beside(path); });
}

}  // namespace tafoni::io
