#include "io/survey.h"

#include "core/work.h"
#include "gis/ground_cell.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tafoni::io {
namespace {

void reverse_columns(Survey& survey) {
    for (int row = 0; row < survey.values.height(); ++row) std::ranges::reverse(survey.values.row(row));
    survey.map->origin = survey.map->at({survey.values.width() - 1, 0});
    survey.map->per_x = -survey.map->per_x;
    survey.notes.emplace_back("The columns ran from east to west, and were reversed.");
}

/// Empty if the map's steps are the cell's sides.
std::string conversion_note(const Survey& survey, const gis::CoordinateSystem& system) {
    constexpr double notable_change = 0.04;
    const MapFrame& frame = *survey.map;
    const Extent<double> steps = {glm::length(frame.per_x), glm::length(frame.per_z)};
    const Extent<double> cell = *survey.cell;
    if (cell == steps) return "";
    const Extent<double> first = gis::ground_cell(system, frame.origin, frame.per_x, frame.per_z).size;
    const bool varies = std::abs(first.width / cell.width - 1) > notable_change ||
                        std::abs(first.height / cell.height - 1) > notable_change;
    return fmt::format("Cells of {:.6g} x {:.6g} {} are {:.6g} x {:.6g} m on the ground.{}", steps.width,
                       steps.height, frame.is_geographic() ? "degrees" : "in " + system.name, cell.width,
                       cell.height,
                       varies ? " The grid is so wide that this is true only in its middle." : "");
}

}  // namespace

Grid<float> claimed_grid(double width, double height, Intake& intake) {
    const auto is_count = [](double number) { return number >= 1 && number == std::floor(number); };
    if (!is_count(width) || !is_count(height)) {
        reject("Its header gives a size of {} x {}, which no grid has. Export it again.", width, height);
    }
    if (width * height > largest_square * largest_square) {
        reject("Its grid of {} x {} samples is over the limit of {} x {}. Crop or coarsen it.", width, height,
               largest_square, largest_square);
    }
    intake.claim(sizeof(float) * width * height);
    return {static_cast<int>(width), static_cast<int>(height)};
}

void reverse_rows(Grid<float>& values) {
    for (int row = 0; row < values.height() / 2; ++row)
        std::ranges::swap_ranges(values.row(row), values.row(values.height() - 1 - row));
}

double mean_change(const Grid<float>& values, int columns, int rows, float tallest, const Context& context) {
    double sum = 0;
    double count = 0;
    for (int row = rows; row < values.height(); ++row) {
        throw_if_stopped(context);
        for (int column = columns; column < values.width(); ++column) {
            const float change = std::abs(values(column, row) - values(column - columns, row - rows));
            if (!(change < tallest)) continue;
            sum += change;
            ++count;
        }
    }
    return count > 0 ? sum / count : 0;
}

void place_on_map(Survey& survey, const gis::GridPlacement& placement,
                  const std::optional<gis::CoordinateSystem>& system) {
    MapFrame& frame =
        survey.map.emplace(MapFrame{placement.first, placement.per_column, placement.per_row, system});
    survey.middle = placement.middle;
    if (frame.per_z.y > 0) {
        reverse_rows(survey.values);
        frame.origin = frame.at({0, survey.values.height() - 1});
        frame.per_z = -frame.per_z;
        survey.notes.emplace_back("The rows ran from south to north, and were reversed.");
    }
    if (frame.per_x.x < 0) reverse_columns(survey);
    if (frame.per_x.y != 0 || frame.per_z.x != 0)
        survey.notes.emplace_back("The grid is rotated on the map; its own top was taken as north.");
}

Rectangle edges_of(const Survey& survey) {
    const glm::dvec2 first = survey.map->at({-0.5, -0.5});
    const glm::dvec2 last = survey.map->at({survey.values.width() - 0.5, survey.values.height() - 0.5});
    return {glm::min(first, last), glm::max(first, last)};
}

bool fits_globe(const Rectangle& edges) {
    return edges.low.x >= -181 && edges.high.x <= 361 && edges.low.y >= -91 && edges.high.y <= 91;
}

// As metres, its cells would be finer than any survey's, or its slopes steeper than any land's.
bool seems_in_degrees(const Survey& survey, const Context& context) {
    constexpr float tallest_step = 5000;
    constexpr double finest_metre_cell = 0.01;
    constexpr double steepest_mean_slope = 10;
    const Rectangle edges = edges_of(survey);
    const double cell = glm::length(survey.map->per_x);
    return fits_globe(edges) && (cell < 1 || edges.high.x - edges.low.x > 359) &&
           (cell < finest_metre_cell ||
            mean_change(survey.values, 1, 0, tallest_step, context) > steepest_mean_slope * cell);
}

void measure_cell(Survey& survey, const Context& context) {
    if (!survey.map || survey.cell) return;
    MapFrame& frame = *survey.map;
    const bool is_guessed = !frame.system;
    if (is_guessed && seems_in_degrees(survey, context)) frame.system = gis::wgs84();
    const gis::CoordinateSystem system = frame.system.value_or(gis::CoordinateSystem());
    if (frame.is_geographic() && !(std::abs(survey.middle.y * system.unit) < 90))
        reject("It is in degrees, but lies at latitude {}. Correct its georeference.", survey.middle.y);
    const gis::GroundCell cell = gis::ground_cell(system, survey.middle, frame.per_x, frame.per_z);
    if (cell.is_mirrored) reverse_columns(survey);
    survey.was_mirrored = cell.is_mirrored;
    survey.cell = cell.size;
    survey.skew = cell.is_mirrored ? -cell.skew : cell.skew;
    survey.cell_note = conversion_note(survey, system);
    if (!is_guessed) return;
    survey.cell_note += frame.system ? " The file names no unit, and degrees fit its numbers"
                                     : "The file names no unit, so metres were assumed";
    survey.cell_note += "; if that is wrong, give --cell.";
}

}  // namespace tafoni::io
