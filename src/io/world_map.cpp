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

/// Makes the darkest -1 and the brightest 1. If any of it is transparent, that alone is the sea.
void convert_to_mask(Survey& survey) {
    constexpr double most_grey = 0.25;
    const auto [low, high] = range_of(survey.values);
    const auto is_void = [](float value) { return !std::isfinite(value); };
    const bool cut_out = std::ranges::any_of(survey.values, is_void);
    if (low > high || (low == high && !cut_out))
        io::reject("It is all one shade. Paint the land white and the sea black.");
    for (float& value : survey.values) {
        value = cut_out ? (is_void(value) ? -1.0F : 1.0F)
                        : static_cast<float>(2 * (value - low) / (high - low) - 1);
    }
    // Notes on shades as heights do not apply.
    std::erase_if(survey.notes, [](const std::string& note) {
        return note.starts_with("The image has") || note.starts_with("The samples were");
    });
    const auto grey =
        std::ranges::count_if(survey.values, [](float value) { return std::abs(value) < 0.8F; });
    survey.notes.push_back(fmt::format(
        "It was taken as a land mask, with the {} part as land.{}", cut_out ? "opaque" : "brighter",
        static_cast<double>(grey) > most_grey * static_cast<double>(survey.values.size())
            ? " If its greys are heights, give --input-range, such as -8000..8000."
            : ""));
}

Reading<WorldMap> understand(Survey survey, const WorldMapOptions& options) {
    check_extent(survey);
    start_at_date_line(survey);
    if (!options.range && is_painted(survey)) {
        convert_to_mask(survey);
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
    return io::reading_grid(
        path, [&] { return understand(io::read_survey(path, options.range.has_value()), options); });
}

}  // namespace tafoni
