#include <tafoni/io/elevation.h>

#include "core/float_mode.h"
#include "io/fill_voids.h"
#include "io/input_file.h"
#include "io/readers.h"
#include "io/resample.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <new>

namespace tafoni {
namespace {

using io::Survey;

constexpr double default_cell = 10;
constexpr Range default_range = {0, 1000};

/// Voids what the file uses as no-data without saying so.
void void_undeclared_marks(Survey& survey) {
    constexpr std::array<float, 4> customary_marks = {-9999, -99999, -32768, 32767};
    constexpr float beyond_any_height = 1e30F;
    // A seabed may pass through -9999 m, but it does not leap there by this much.
    constexpr float least_leap = 500;

    const auto is_suspect = [&](float value) {
        return std::abs(value) >= beyond_any_height ||
               std::find(customary_marks.begin(), customary_marks.end(), value) != customary_marks.end();
    };
    float low = std::numeric_limits<float>::max();
    float high = -low;
    for (const float value : survey.values) {
        if (is_suspect(value)) continue;
        low = std::min(low, value);
        high = std::max(high, value);
    }

    std::optional<float> mark;
    for (float& value : survey.values) {
        if (!is_suspect(value) || (value > low - least_leap && value < high + least_leap)) continue;
        mark = value;
        value = io::no_data;
    }
    if (mark) survey.notes.push_back(fmt::format("Values of {} were taken as no-data.", *mark));
}

void convert_to_metres(Survey& survey, const std::optional<Range>& given) {
    // Terrain tools export floats from 0 to 1.
    const auto beyond_unit = [](float value) { return value < 0 || value > 1; };
    if (given && !survey.white && std::ranges::none_of(survey.values, beyond_unit)) survey.white = 1;
    if (survey.white) {
        const Range range = given.value_or(default_range);
        for (float& value : survey.values) {
            value = static_cast<float>(range.low + (range.high - range.low) * value / *survey.white);
        }
        if (given) return;
        survey.notes.push_back(
            fmt::format("Black and white were taken as {} and {} m; set them with --input-range.", range.low,
                        range.high));
        return;
    }
    if (given)
        survey.notes.emplace_back("The file holds heights, not shades, so --input-range was not used.");
    void_undeclared_marks(survey);
    if (survey.scale == 1 && survey.offset == 0) return;
    for (float& value : survey.values) value = static_cast<float>(value * survey.scale + survey.offset);
}

Extent<double> settle_cell(Survey& survey, std::optional<double> given) {
    if (given) {
        if (survey.cell && *survey.cell != Extent<double>{*given}) {
            survey.notes.push_back(fmt::format("--cell {} replaces the file's cells of {:.6g} x {:.6g} m.",
                                               *given, survey.cell->width, survey.cell->height));
        }
        return {*given};
    }
    if (!survey.cell) {
        survey.notes.push_back(
            fmt::format("The file gives no spacing, so {} m was assumed; set it with --cell.", default_cell));
        return {default_cell};
    }
    const Extent<double> cell = *survey.cell;
    if (!(cell.width > 0 && cell.height > 0 && std::isfinite(cell.width + cell.height))) {
        io::reject("It gives its cells a size of {} x {}. Give the spacing with --cell.", cell.width,
                   cell.height);
    }
    if (!survey.cell_note.empty()) survey.notes.push_back(survey.cell_note);
    return cell;
}

/// Returns how many there were.
std::size_t fill_voids(Survey& survey) {
    Grid<float>& heights = survey.values;
    std::replace_if(
        heights.begin(), heights.end(), [](float height) { return std::isinf(height); }, io::no_data);
    const std::size_t voids =
        std::count_if(heights.begin(), heights.end(), [](float height) { return std::isnan(height); });
    if (voids == 0) return 0;
    if (voids == heights.size())
        io::reject("Every sample is no-data or transparent. Export a place that has heights.");
    io::fill_voids(heights);
    survey.notes.push_back(
        fmt::format("{} of {} samples had no data and were filled smoothly.", voids, heights.size()));
    return voids;
}

/// A single row or column has no cells, so it is laid down twice.
void widen_to_one_cell(Survey& survey) {
    const Grid<float>& thin = survey.values;
    if (thin.width() > 1 && thin.height() > 1) return;
    Grid<float> wide(std::max(thin.width(), 2), std::max(thin.height(), 2));
    for (int row = 0; row < wide.height(); ++row) {
        for (int column = 0; column < wide.width(); ++column) {
            wide(column, row) = thin(column % thin.width(), row % thin.height());
        }
    }
    survey.values = std::move(wide);
    survey.notes.emplace_back("The grid is one sample wide, so that sample was repeated.");
}

Heightfield square_field(Survey& survey, Extent<double> cell) {
    if (io::is_square(cell, {survey.values.width(), survey.values.height()})) {
        return {std::move(survey.values), {.spacing = cell.width}};
    }
    Heightfield field = io::with_square_cells(survey.values, cell);
    survey.notes.push_back(fmt::format("The oblong cells were resampled to {} x {} samples, {:.6g} m apart.",
                                       field.heights.width(), field.heights.height(), field.place.spacing));
    return field;
}

Elevation understand(Survey survey, const ElevationOptions& options) {
    Elevation elevation = {.format = survey.format,
                           .file_samples = {survey.values.width(), survey.values.height()}};
    elevation.file_cell = settle_cell(survey, options.cell);
    convert_to_metres(survey, options.range);
    elevation.voids_filled = fill_voids(survey);
    widen_to_one_cell(survey);
    elevation.field = square_field(survey, elevation.file_cell);
    elevation.notes = std::move(survey.notes);
    return elevation;
}

}  // namespace

Elevation read_elevation(const std::filesystem::path& path, const ElevationOptions& options) {
    const StandardFloatMode mode;
    validate(options);
    return io::naming_file(path, [&] {
        try {
            return understand(io::read_survey(path, options.range.has_value()), options);
        } catch (const std::bad_alloc&) {
            io::reject("It does not fit in memory. Crop or coarsen it.");
        }
    });
}

}  // namespace tafoni
