// Reads a polyline from CSV. The columns may be in world axes (X east, Y up, Z south, in metres) or in a
// map's axes (east, north, up). The header decides which; without a clear header, the values do.
// `reject_or_warn` refuses an ambiguous file, but only warns when loading settings saved by Tafoni 0.1.
#include "core/vector_math.h"
#include "geometry/outlines.h"
#include "io/figure_readers.h"
#include "io/point_table.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cassert>

namespace tafoni::io {
namespace {

/// Whether the y column holds northings: every y is too large to be a height, and no z is. Without a z column
/// the evidence is weaker, so the threshold (in metres) is higher.
bool has_northings(const PointTable& table) {
    const double max_height = table.has_z ? 20000 : 200000;
    return std::ranges::all_of(table.points, [&](const glm::dvec3& point) {
        return std::abs(point.y) > max_height && std::abs(point.z) < max_height;
    });
}

/// Rejects x and y columns that look like longitude and latitude.
void check_not_degrees(const PointTable& table, ReadState& state) {
    assert(!table.points.empty());
    constexpr double max_degrees = 0.05;
    const Loop positions(table.points.begin(), table.points.end());
    const bool has_distinct_points = std::ranges::count(positions, positions.front()) < std::ssize(positions);
    if (has_distinct_points && seems_in_degrees(positions, max_degrees))
        state.reject_or_warn(
            "Its x and y look like degrees, as on line {}. Head the columns lon,lat,elevation or x,up,z.",
            table.lines.front());
}

/// Looks for signs that the file has Z up instead of Y. A path travels further than it climbs, so moving more
/// in Y than in Z earns a note. The file is rejected if it moves far more in Y and has a step steeper than 45
/// degrees.
void check_up_axis(const PointTable& table, ReadState& state) {
    constexpr std::string_view advice = "Head the columns x,up,z or easting,northing,elevation.";
    constexpr int min_y_to_z_ratio = 4;
    glm::dvec3 travel(0);
    std::optional<std::size_t> first_steep_line_number;
    for (std::size_t i = 1; i < table.points.size(); ++i) {
        const glm::dvec3 step = glm::abs(table.points[i] - table.points[i - 1]);
        travel += step;
        if (!first_steep_line_number && step.y > step.x + step.z) first_steep_line_number = table.lines[i];
    }
    if (table.has_up_column || travel.y <= travel.z) return;
    if (first_steep_line_number && min_y_to_z_ratio * travel.z < travel.y)
        return state.reject_or_warn("Either Y or Z could be up: with Y, it is nearly upright at line {}. {}",
                                    *first_steep_line_number, advice);
    state.notes.push_back(fmt::format("Either Y or Z could be up, and Y was taken. {}", advice));
}

}  // namespace

Polyline read_csv_path(std::string_view text, ReadState& state) {
    if (text.find('\0') != std::string_view::npos)
        reject("It is not text. Give a CSV, or a line from a GIS.");
    PointTable table = read_point_table(text, /*is_grid=*/false, state);
    if (table.points.empty()) return {};
    // Two unnamed columns are normally X and Z, but are map x and y if the first point then falls on the
    // georeferenced terrain. `from_above` takes a point's x and z.
    if (!table.has_y && table.axes == PointTable::Axes::unnamed &&
        lies_on_terrain(from_above(table.points.front()), state)) {
        for (glm::dvec3& point : table.points) std::swap(point.y, point.z);
        table.axes = PointTable::Axes::map;
    }
    const bool could_be_map = table.has_y && !table.has_up_column;
    if (table.axes == PointTable::Axes::map || table.axes == PointTable::Axes::degrees ||
        (could_be_map && (has_northings(table) || lies_on_terrain(table.points.front(), state)))) {
        state.notes.emplace_back("Its columns were taken as a map's: east, north and up.");
        state.note_misreading_in_v0_1("it took a map's east, north and up for the world's axes");
        const auto system =
            table.axes == PointTable::Axes::degrees ? std::optional(gis::wgs84()) : std::nullopt;
        // Only the header can say that these are degrees, so guessing is turned off.
        convert_lines_to_world({&table.points, 1}, system, /*max_degrees=*/0, state);
        return {std::move(table.points)};
    }
    if (could_be_map) check_not_degrees(table, state);
    if (!table.has_z) {
        for (glm::dvec3& point : table.points) std::swap(point.y, point.z);
        state.notes.emplace_back("It has no z, so y was taken as Z, which runs south.");
    } else {
        check_up_axis(table, state);
    }
    return {std::move(table.points)};
}

}  // namespace tafoni::io
