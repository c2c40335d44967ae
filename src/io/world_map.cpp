#include <tafoni/io/world_map.h>

#include "core/float_mode.h"
#include "io/input_file.h"
#include "io/land_mask.h"
#include "io/readers.h"
#include "io/sketch.h"
#include "io/survey_heights.h"

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

using io::Survey;

/// A map whose shape is further than this share from 2:1 is not plainly a whole world's.
constexpr double shape_tolerance = 0.06;
/// About as many pixels as a brush gives meaning to.
constexpr int usual_sketch = 64;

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

Reading<WorldMap> understand(const std::filesystem::path& path, const WorldMapOptions& options) {
    Survey survey = io::read_survey(path, options.range.has_value(), options.coding);
    check_extent(survey);
    start_at_date_line(survey);
    const bool has_legend = !options.coding.legend.empty();
    if (!options.range && !has_legend && io::is_painted(survey)) {
        io::convert_to_mask(survey, path, options.coding.south_first);
        if (options.sketch) {
            survey.values = io::as_world_sketch(std::move(survey.values), *options.sketch);
        } else {
            io::note_if_rough(survey.values, usual_sketch, survey.notes);
        }
    } else {
        // Shrunk, a deep sea would eat a low coast, and nothing would fray it.
        if (options.sketch)
            io::reject("It is read as heights, and a planet's --sketch is for a land mask. Leave that out.");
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
