#include <tafoni/io/elevation.h>

#include "asset/default_cell.h"
#include "core/float_mode.h"
#include "core/work.h"
#include "io/readers.h"
#include "io/resample.h"
#include "io/sketch.h"
#include "io/survey_heights.h"

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

using io::Survey;

/// About as many samples as a brush gives meaning to.
constexpr int usual_sketch = 24;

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

/// The survey's frame in steps of a metre, given how far apart its samples were put.
std::shared_ptr<const MapFrame> frame_in_metres(const Survey& survey, Extent<double> cell) {
    if (!survey.map) return nullptr;
    MapFrame frame = *survey.map;
    frame.per_x /= cell.width;
    frame.per_z /= cell.height;
    const glm::dvec2 sum = frame.origin + frame.per_x + frame.per_z;
    return std::isfinite(sum.x + sum.y) ? std::make_shared<const MapFrame>(std::move(frame)) : nullptr;
}

Heightfield square_field(Survey& survey, Extent<double> cell, io::Intake& intake) {
    if (io::is_square(cell, {survey.values.width(), survey.values.height()})) {
        return {std::move(survey.values),
                {.spacing = cell.width, .map = frame_in_metres(survey, {cell.width})}};
    }
    Heightfield field = io::with_square_cells(survey.values, cell, intake);
    field.place.map = frame_in_metres(survey, cell);
    survey.notes.push_back(fmt::format("The oblong cells were resampled to {} x {} samples, {:.6g} m apart.",
                                       field.heights.width(), field.heights.height(), field.place.spacing));
    return field;
}

/// A projection that is not conformal makes cells into parallelograms. The corners that squaring them adds
/// are voids, and columns that hold nothing else are dropped.
void remove_skew(Survey& survey, io::Intake& intake) {
    const double first_shift = std::max(0.0, -survey.skew * (survey.values.height() - 1));
    const double held_beside = intake.held_bytes - io::bytes_of(survey.values);
    const Grid<float> shifted = io::with_rows_shifted(survey.values, first_shift, survey.skew, intake);
    const auto is_empty = [&](int column) {
        for (int row = 0; row < shifted.height(); ++row) {
            if (!std::isnan(shifted(column, row))) return false;
        }
        return true;
    };
    int first = 0;
    int end = shifted.width();
    while (end - first > 2 && is_empty(first)) ++first;
    while (end - first > 2 && is_empty(end - 1)) --end;
    survey.values = {};
    intake.held_bytes = held_beside + io::bytes_of(shifted);
    intake.require_room(io::bytes_of(shifted));
    survey.values = Grid<float>(shifted.view().part(first, 0, end - first, shifted.height()));
    survey.map->origin = survey.map->at({first - first_shift, 0});
    survey.map->per_z -= survey.skew * survey.map->per_x;
    survey.notes.emplace_back("Its projection shears the ground, which was undone.");
}

}  // namespace

Elevation io::to_elevation(Survey survey, const ElevationOptions& options, Intake& intake) {
    Elevation elevation = {.format = survey.format,
                           .file_samples = {survey.values.width(), survey.values.height()},
                           .origin = survey.origin.value_or(glm::dvec2(0))};
    if (survey.map && survey.map->is_geographic() && survey.map->per_x.x * survey.values.width() > 359)
        survey.notes.emplace_back(
            "It spans the whole world, and was laid flat. For a globe, use `tafoni planet`.");
    elevation.file_cell = settle_cell(survey, options.cell);
    // Before the voids are filled, which is slow.
    check_squarable(elevation.file_cell, elevation.file_samples);
    report_progress(intake.context, preparing_stage, 0);
    convert_to_metres(survey, options.range, options.coding.height_unit, intake);
    if (survey.skew != 0 && survey.map && !options.cell && survey.values.width() > 1)
        remove_skew(survey, intake);
    elevation.voids_filled = fill_voids(survey, intake);
    report_progress(intake.context, preparing_stage, 0.5);
    widen_to_one_cell(survey);
    elevation.field = square_field(survey, elevation.file_cell, intake);
    if (options.sketch) {
        elevation.field = as_sketch(std::move(elevation.field), *options.sketch, intake);
    } else if (survey.white || !options.coding.legend.empty()) {
        note_if_rough(elevation.field.heights, usual_sketch, survey.notes, intake.context);
    }
    elevation.notes = std::move(survey.notes);
    return elevation;
}

Elevation read_elevation_tiles(std::span<const std::filesystem::path> paths,
                               const ElevationOptions& options) {
    const StandardFloatMode mode;
    validate(options);
    io::Intake intake;
    Survey survey = io::read_survey(paths, {options.coding, options.range.has_value()}, intake);
    return io::reading_grid(paths.front(),
                            [&] { return io::to_elevation(std::move(survey), options, intake); });
}

Elevation read_elevation(const std::filesystem::path& path, const ElevationOptions& options) {
    return read_elevation_tiles({&path, 1}, options);
}

}  // namespace tafoni
