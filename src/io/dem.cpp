#include "io/dem.h"

#include "core/vector_math.h"
#include "core/work.h"
#include "gis/ground_cell.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::io {
namespace {

void reverse_columns(Dem& dem) {
    assert(dem.map);
    for (int row = 0; row < dem.values.height(); ++row) std::ranges::reverse(dem.values.row(row));
    dem.map->origin = dem.map->at({dem.values.width() - 1, 0});
    dem.map->per_x = -dem.map->per_x;
    dem.notes.emplace_back("The columns ran from east to west, and were reversed.");
}

/// A note on how map units were converted to metres. Empty if no conversion was needed.
std::string conversion_note(const Dem& dem, const gis::CoordinateSystem& system) {
    assert(dem.map && dem.cell);
    // A relative change in cell size, from the middle to the first sample.
    constexpr double notable_change = 0.04;
    const MapFrame& frame = *dem.map;
    const Extent<double> map_steps = {math::length(frame.per_x), math::length(frame.per_z)};
    const Extent<double> cell = *dem.cell;
    if (cell == map_steps) return "";
    const Extent<double> corner_cell = gis::ground_cell(system, frame.origin, frame.per_x, frame.per_z).size;
    const bool varies = std::abs(corner_cell.width / cell.width - 1) > notable_change ||
                        std::abs(corner_cell.height / cell.height - 1) > notable_change;
    return fmt::format("Cells of {:.6g} x {:.6g} {} are {:.6g} x {:.6g} m on the ground.{}", map_steps.width,
                       map_steps.height, frame.is_geographic() ? "degrees" : "in " + system.name, cell.width,
                       cell.height,
                       varies ? " The grid is so wide that this is true only in its middle." : "");
}

}  // namespace

Grid<float> allocate_grid(double width, double height, ReadState& state) {
    const auto is_count = [](double number) { return number >= 1 && number == std::floor(number); };
    if (!is_count(width) || !is_count(height)) {
        reject("Its header gives a size of {} x {}, which no grid has. Export it again.", width, height);
    }
    if (width * height > max_dem_side * max_dem_side) {
        reject("Its grid of {} x {} samples is over the limit of {} x {}. Crop or coarsen it.", width, height,
               max_dem_side, max_dem_side);
    }
    state.reserve_memory(sizeof(float) * width * height);
    return {static_cast<int>(width), static_cast<int>(height)};
}

void reverse_rows(Grid<float>& values) {
    for (int row = 0; row < values.height() / 2; ++row)
        std::ranges::swap_ranges(values.row(row), values.row(values.height() - 1 - row));
}

double mean_difference(const Grid<float>& values, int columns, int rows, float max_difference,
                       const Context& context) {
    assert(columns >= 0 && rows >= 0);
    double sum = 0;
    double count = 0;
    for (int row = rows; row < values.height(); ++row) {
        throw_if_stopped(context);
        for (int column = columns; column < values.width(); ++column) {
            const float change = std::abs(values(column, row) - values(column - columns, row - rows));
            if (!(change < max_difference)) continue;
            sum += change;
            ++count;
        }
    }
    return count > 0 ? sum / count : 0;
}

void set_georeference(Dem& dem, const gis::GridPlacement& placement,
                      const std::optional<gis::CoordinateSystem>& system) {
    MapFrame& frame =
        dem.map.emplace(MapFrame{placement.first, placement.per_column, placement.per_row, system});
    dem.middle = placement.middle;
    if (frame.per_z.y > 0) {
        reverse_rows(dem.values);
        frame.origin = frame.at({0, dem.values.height() - 1});
        frame.per_z = -frame.per_z;
        dem.notes.emplace_back("The rows ran from south to north, and were reversed.");
    }
    if (frame.per_x.x < 0) reverse_columns(dem);
    if (frame.per_x.y != 0 || frame.per_z.x != 0)
        dem.notes.emplace_back("The grid is rotated on the map; its own top was taken as north.");
}

Rectangle edges_of(const Dem& dem) {
    assert(dem.map);
    const glm::dvec2 first = dem.map->at({-0.5, -0.5});
    const glm::dvec2 last = dem.map->at({dem.values.width() - 0.5, dem.values.height() - 0.5});
    return {glm::min(first, last), glm::max(first, last)};
}

bool fits_degree_range(const Rectangle& edges) {
    return edges.low.x >= -181 && edges.high.x <= 361 && edges.low.y >= -91 && edges.high.y <= 91;
}

// Degrees are assumed if, read as metres, the cells would be finer than any DEM's or the slopes steeper than
// any terrain's.
bool seems_in_degrees(const Dem& dem, const Context& context) {
    constexpr float max_step = 5000;  // Larger height differences are no-data values.
    constexpr double min_cell_metres = 0.01;
    constexpr double max_mean_slope = 10;
    const Rectangle edges = edges_of(dem);
    const double cell = math::length(dem.map->per_x);
    const bool spans_all_longitudes = edges.high.x - edges.low.x > 359;
    return fits_degree_range(edges) && (cell < 1 || spans_all_longitudes) &&
           (cell < min_cell_metres ||
            mean_difference(dem.values, 1, 0, max_step, context) > max_mean_slope * cell);
}

void measure_cell(Dem& dem, const Context& context) {
    if (!dem.map || dem.cell) return;
    MapFrame& frame = *dem.map;
    const bool is_guessed = !frame.system;
    if (is_guessed && seems_in_degrees(dem, context)) frame.system = gis::wgs84();
    const gis::CoordinateSystem system = frame.system.value_or(gis::CoordinateSystem());
    if (frame.is_geographic() && !(std::abs(dem.middle.y * system.unit) < 90))
        reject("It is in degrees, but lies at latitude {}. Correct its georeference.", dem.middle.y);
    const gis::GroundCell cell = gis::ground_cell(system, dem.middle, frame.per_x, frame.per_z);
    if (cell.is_mirrored) reverse_columns(dem);
    dem.was_mirrored = cell.is_mirrored;
    dem.cell = cell.size;
    dem.skew = cell.is_mirrored ? -cell.skew : cell.skew;
    dem.cell_note = conversion_note(dem, system);
    if (!is_guessed) return;
    dem.cell_note += frame.system ? " The file names no unit, and degrees fit its numbers"
                                  : "The file names no unit, so metres were assumed";
    dem.cell_note += "; if that is wrong, give --cell.";
}

}  // namespace tafoni::io
