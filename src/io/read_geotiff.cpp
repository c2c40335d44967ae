// What a GeoTIFF's tags say of its samples: their spacing, their units and which way up they lie.
#include "core/math.h"
#include "core/text.h"
#include "io/geo_keys.h"
#include "io/geotiff.h"
#include "io/input_file.h"
#include "io/readers.h"
#include "io/tiff_band.h"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>

namespace tafoni::io {
namespace {

using namespace geotiff;

constexpr double metres_per_foot = 0.3048;
constexpr double metres_per_survey_foot = 1200.0 / 3937;

/// The map position of raster (0, 0), and how it moves with each column and row.
struct Placement {
    glm::dvec2 corner;
    glm::dvec2 per_column;
    glm::dvec2 per_row;
};

std::optional<Placement> placement_of(const TiffFile& tiff) {
    if (const auto scale = tiff.doubles(pixel_scale_tag); scale.size() >= 2) {
        Placement place = {{0, 0}, {scale[0], 0}, {0, -scale[1]}};
        if (const auto tie = tiff.doubles(tiepoint_tag); tie.size() >= 6) {
            place.corner = glm::dvec2(tie[3], tie[4]) - tie[0] * place.per_column - tie[1] * place.per_row;
        }
        return place;
    }
    if (const auto matrix = tiff.doubles(transformation_tag); matrix.size() == 16) {
        return Placement{{matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
    }
    return std::nullopt;
}

MapFrame::Keys keys_of(const TiffFile& tiff) {
    return unpack_keys(tiff.shorts(key_directory_tag), tiff.doubles(key_doubles_tag),
                       tiff.text(key_text_tag));
}

/// A key whose value is one code.
std::optional<int> geo_key(const TiffFile& tiff, Key key) {
    return code_of(keys_of(tiff), key);
}

/// The metres in the unit that `key` names, if it is a known one.
std::optional<double> unit_of(const TiffFile& tiff, Key key) {
    switch (geo_key(tiff, key).value_or(user_defined)) {
        case metre:
            return 1;
        case foot:
            return metres_per_foot;
        case survey_foot:
            return metres_per_survey_foot;
        case kilometre:
            return 1000;
        default:
            return std::nullopt;
    }
}

/// The text of GDAL's <Item sample="0" role="ROLE">text</Item>, or nothing.
std::string_view gdal_item(const TiffFile& tiff, std::string_view role) {
    const std::string_view items = tiff.text(gdal_metadata_tag);
    const std::size_t start = items.find('>', items.find(fmt::format(R"(sample="0" role="{}")", role)));
    if (start == std::string_view::npos) return {};
    return trim(items.substr(start + 1, items.find('<', start) - start - 1));
}

std::optional<double> stated_height_unit(const TiffFile& tiff) {
    if (const auto unit = unit_of(tiff, vertical_unit_key)) return unit;
    const std::string name = lower_case(gdal_item(tiff, "unittype"));
    if (name == "m" || name.starts_with("met")) return 1;
    if (name == "ft" || name == "foot" || name == "feet") return metres_per_foot;
    if (name == "us survey foot" || name == "us-ft" || name == "ftus") return metres_per_survey_foot;
    return std::nullopt;
}

void set_height_scale(Survey& survey, const TiffFile& tiff) {
    survey.scale = parse_number(gdal_item(tiff, "scale")).value_or(1);
    survey.offset = parse_number(gdal_item(tiff, "offset")).value_or(0);
    if (survey.scale != 1 || survey.offset != 0) {
        survey.notes.push_back(fmt::format("The file's scale of {} and offset of {} were applied.",
                                           survey.scale, survey.offset));
    }

    const auto stated = stated_height_unit(tiff);
    const double map_unit = unit_of(tiff, linear_unit_key).value_or(1);
    const bool map_in_feet = map_unit == metres_per_foot || map_unit == metres_per_survey_foot;
    const double unit = stated.value_or(map_in_feet ? map_unit : 1);
    if (unit == 1) return;
    survey.scale *= unit;
    survey.offset *= unit;
    survey.notes.push_back(
        stated ? fmt::format("Heights in units of {:.7g} m were turned into metres.", unit)
               : "The heights name no unit; they were taken as feet, like the map, and turned into metres.");
}

void set_cell(Survey& survey, const TiffFile& tiff, const Placement& place) {
    const Extent<double> cell = {glm::length(place.per_column), glm::length(place.per_row)};
    const double to_node = geo_key(tiff, raster_type_key) == pixel_is_point ? 1 : 0;
    const double middle_y = place.corner.y + place.per_column.y * (survey.values.width() - to_node) / 2 +
                            place.per_row.y * (survey.values.height() - to_node) / 2;
    if (geo_key(tiff, model_type_key) == geographic_model) {
        const double first = place.corner.x - place.per_column.x * to_node / 2;
        const double last = first + place.per_column.x * survey.values.width();
        survey.longitudes = {std::min(first, last), std::max(first, last)};
        return set_degree_cell(survey, cell, middle_y);
    }

    const auto unit = unit_of(tiff, linear_unit_key);
    double metres = unit.value_or(1);
    if (geo_key(tiff, projected_system_key) == web_mercator) {
        // The cosine of the latitude.
        metres = 2 / (math::exp(middle_y / equatorial_radius) + math::exp(-middle_y / equatorial_radius));
        survey.cell_note =
            fmt::format("Web Mercator enlarges this place {:.3f} times, which was undone.", 1 / metres);
    } else if (!unit) {
        survey.cell_note =
            "The file names no known unit, so metres were assumed; if that is wrong, give --cell.";
    } else if (metres != 1) {
        survey.cell_note = fmt::format("Cells in units of {:.7g} m were turned into metres.", metres);
    }
    survey.cell = {cell.width * metres, cell.height * metres};
}

MapFrame frame_of(const TiffFile& tiff, const Placement& place) {
    const double to_node = geo_key(tiff, raster_type_key) == pixel_is_point ? 0 : 0.5;
    MapFrame frame = {place.corner + to_node * (place.per_column + place.per_row), place.per_column,
                      place.per_row, keys_of(tiff)};
    // Heights are turned into metres, and the writer says how its samples lie.
    std::erase_if(frame.system, [](const auto& key) {
        return key.first == raster_type_key || key.first >= first_vertical_key;
    });
    return frame;
}

void turn_north_up(Survey& survey, MapFrame& frame) {
    Grid<float>& values = survey.values;
    if (frame.per_z.y > 0) {
        reverse_rows(values);
        frame.origin = frame.at({0, values.height() - 1});
        frame.per_z = -frame.per_z;
        survey.notes.emplace_back("The rows ran from south to north, and were reversed.");
    }
    if (frame.per_x.x < 0) {
        for (int row = 0; row < values.height(); ++row) std::ranges::reverse(values.row(row));
        frame.origin = frame.at({values.width() - 1, 0});
        frame.per_x = -frame.per_x;
        survey.notes.emplace_back("The columns ran from east to west, and were reversed.");
    }
    if (frame.per_x.y != 0 || frame.per_z.x != 0) {
        survey.notes.emplace_back("The grid is rotated on the map; its own top was taken as north.");
    }
}

/// Takes the first band as heights, and a last band of alpha as their mask.
void read_values(Survey& survey, const TiffFile& tiff, std::uint64_t file_bytes) {
    if (tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR) {
        reject("It is a colour photograph, not a grid of heights. Use the elevation file of the same place.");
    }
    survey.values = read_band(tiff, file_bytes, 0, parse_number(trim(tiff.text(gdal_no_data_tag))));

    int bands = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    std::uint16_t extras = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    if (bands > 1 && extras > 0 && kinds[extras - 1] != EXTRASAMPLE_UNSPECIFIED) {
        const Grid<float> alpha = read_band(tiff, file_bytes, --bands, std::nullopt);
        std::transform(alpha.begin(), alpha.end(), survey.values.begin(), survey.values.begin(),
                       [](float opacity, float value) { return opacity > 0 ? value : no_data; });
    }
    if (bands > 1)
        survey.notes.push_back(fmt::format("The first of {} bands was taken as the heights.", bands));
}

[[noreturn]] void reject_damaged(const TiffFile& tiff) {
    reject("It is a damaged TIFF ({}). Export or download it again.", tiff.last_error());
}

void skip_overviews(const TiffFile& tiff) {
    while (tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) {
        if (TIFFLastDirectory(tiff.get())) return;
        if (!TIFFReadDirectory(tiff.get())) reject_damaged(tiff);
    }
}

}  // namespace

Survey read_geotiff(const std::filesystem::path& path, std::uint64_t file_bytes, bool range_given) {
    const TiffFile tiff(path);
    if (!tiff.get()) reject_damaged(tiff);
    skip_overviews(tiff);

    const auto place = placement_of(tiff);
    Survey survey = {.format = place ? "GeoTIFF" : "TIFF"};
    read_values(survey, tiff, file_bytes);
    if (place) {
        set_cell(survey, tiff, *place);
        turn_north_up(survey, survey.map.emplace(frame_of(tiff, *place)));
    }

    const bool could_be_shades = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_UINT;
    if (could_be_shades && range_given) {
        survey.white = std::ldexp(1.0, tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)) - 1;
        return survey;
    }
    if (could_be_shades && !place) {
        survey.height_notes.emplace_back(
            "The samples were taken as metres; if they are shades of grey, give --input-range.");
    }
    set_height_scale(survey, tiff);
    return survey;
}

}  // namespace tafoni::io
