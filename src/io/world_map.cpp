#include <tafoni/io/world_map.h>

#include "core/float_mode.h"

#include "io/input_file.h"
#include "io/survey_heights.h"

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

using io::Survey;

/// A map whose shape is further than this share from 2:1 is not plainly a whole world's.
constexpr double shape_tolerance = 0.06;

void check_extent(Survey& survey) {
    const int width = survey.values.width();
    const int height = survey.values.height();
    if (survey.longitudes && survey.longitudes->high - survey.longitudes->low < 360 * (1 - shape_tolerance)) {
        io::reject(
            "It spans only {:.4g} degrees of longitude. Give a map of the whole world, or use `tafoni "
            "terrain`.",
            survey.longitudes->high - survey.longitudes->low);
    }
    if (std::abs(width / (2.0 * height) - 1) <= shape_tolerance) return;
    if (survey.cell || std::min(width, height) < 2) {
        io::reject(
            "It is {} x {}, and the map of a whole world is twice as wide as high. Give such a map, or use "
            "`tafoni terrain`.",
            width, height);
    }
    survey.notes.push_back(fmt::format(
        "It is {} x {}, not twice as wide as high, and was stretched over the whole world.", width, height));
}

void start_at_date_line(Survey& survey) {
    if (!survey.longitudes) return;
    const int width = survey.values.width();
    const double turns = (-180 - survey.longitudes->low) / 360;
    // A map of nodes overhangs by half a pixel, which is no reason to move it.
    const int columns = static_cast<int>((turns - std::floor(turns)) * width + 0.25) % width;
    if (columns == 0) return;
    for (int row = 0; row < survey.values.height(); ++row) {
        const std::span<float> values = survey.values.row(row);
        std::rotate(values.begin(), values.begin() + columns, values.end());
    }
    survey.notes.push_back(fmt::format("It starts at longitude {:.4g}, and was rolled to start at -180.",
                                       survey.longitudes->low));
}

/// Of the values that there are. Low is above high if there are none.
Range range_of(const Grid<float>& values) {
    Range range = {INFINITY, -INFINITY};
    for (const float value : values) {
        if (std::isfinite(value))
            range = {std::min<double>(range.low, value), std::max<double>(range.high, value)};
    }
    return range;
}

/// Whether the values are shades, or only zeros and one other, rather than heights.
bool is_painted(const Survey& survey) {
    const auto [low, high] = range_of(survey.values);
    const auto is_between = [high = high](float value) { return value > 0 && value < high; };
    return survey.white ||
           (low >= 0 && (high <= 1 || (low == 0 && std::ranges::none_of(survey.values, is_between))));
}

/// Less than this share of a mask is a stray mark, and not its sea.
constexpr double least_sea = 0.02;

double share_of(const Grid<float>& values, bool (*holds)(float)) {
    return static_cast<double>(std::ranges::count_if(values, holds)) / static_cast<double>(values.size());
}

/// Each of these makes the sea -1 and the land 1, if the picture is of its kind.
bool mask_by_opacity(Grid<float>& values) {
    const double clear = share_of(values, [](float value) { return !std::isfinite(value); });
    if (clear < least_sea || clear == 1) return false;
    for (float& value : values) value = std::isfinite(value) ? 1.0F : -1.0F;
    return true;
}

bool mask_by_hue(Grid<float>& values, const Image& picture) {
    constexpr int least_blueness = 16;
    Grid<float> mask(picture.width(), picture.height());
    std::ranges::transform(picture, mask.begin(), [](Pixel pixel) {
        return pixel.blue >= pixel.green && pixel.blue > pixel.red + least_blueness ? -1.0F : 1.0F;
    });
    const double sea = share_of(mask, [](float value) { return value < 0; });
    if (sea < least_sea || sea == 1) return false;
    values = std::move(mask);
    return true;
}

void mask_by_brightness(Grid<float>& values) {
    const auto [low, high] = range_of(values);
    if (low >= high) io::reject("It is all one shade. Paint the land white and the sea black.");
    for (float& value : values)
        value = std::isfinite(value) ? static_cast<float>(2 * (value - low) / (high - low) - 1) : -1.0F;
}

/// Returns which part of the picture became land.
std::string_view mask(Survey& survey, const std::filesystem::path& path) {
    if (mask_by_opacity(survey.values)) return "the opaque part";
    if (survey.colored && mask_by_hue(survey.values, read_image(path).value)) return "all that is not blue";
    mask_by_brightness(survey.values);
    return "the brighter part";
}

void convert_to_mask(Survey& survey, const std::filesystem::path& path) {
    constexpr double most_grey = 0.25;
    const std::string_view land = mask(survey, path);
    // Notes on shades as heights do not apply.
    std::erase_if(survey.notes, [](const std::string& note) {
        return note.starts_with("The image has") || note.starts_with("The samples were");
    });
    const double grey = share_of(survey.values, [](float value) { return std::abs(value) < 0.8F; });
    survey.notes.push_back(fmt::format(
        "It was taken as a land mask, with {} as land.{}", land,
        grey > most_grey ? " If its greys are heights, give --input-range, such as -8000..8000." : ""));
}

Reading<WorldMap> understand(const std::filesystem::path& path, const WorldMapOptions& options) {
    Survey survey = io::read_survey(path, options.range.has_value(), options.coding);
    check_extent(survey);
    start_at_date_line(survey);
    const bool has_legend = !options.coding.legend.empty();
    if (!options.range && !has_legend && is_painted(survey)) {
        convert_to_mask(survey, path);
    } else {
        io::convert_to_metres(survey, options.range);
        io::fill_voids(survey);
    }
    return {{std::move(survey.values)}, survey.format, survey.notes};
}

}  // namespace

Reading<WorldMap> read_world_map(const std::filesystem::path& path, const WorldMapOptions& options) {
    const StandardFloatMode mode;
    validate(options);
    return io::reading_grid(path, [&] { return understand(path, options); });
}

}  // namespace tafoni
