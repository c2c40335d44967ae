// A path as a table, in the world's axes or in a map's.
#include "geometry/outlines.h"
#include "io/figure_readers.h"
#include "io/point_table.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace tafoni::io {
namespace {

using Axes = PointTable::Axes;

/// A GIS calls the northing y, which gives itself away by being further than any height.
bool has_northings(const PointTable& table) {
    const double beyond_heights = table.has_z ? 20000 : 200000;
    return std::ranges::all_of(table.points, [&](const glm::dvec3& point) {
        return std::abs(point.y) > beyond_heights && std::abs(point.z) < beyond_heights;
    });
}

void question_degrees(const PointTable& table, Intake& intake) {
    constexpr double widest_degrees = 0.05;
    const Loop places(table.points.begin(), table.points.end());
    if (std::ranges::count(places, places.front()) < std::ssize(places) &&
        seems_in_degrees(places, widest_degrees))
        intake.doubt(
            "Its x and y look like degrees, as on line {}. Head the columns lon,lat,elevation or x,up,z.",
            table.lines.front());
}

/// A path spreads over the ground more than it climbs, so one that does not may have Z up.
void question_up_axis(const PointTable& table, Intake& intake) {
    constexpr std::string_view advice = "Head the columns x,up,z or easting,northing,elevation.";
    glm::dvec3 travel(0);
    std::optional<std::size_t> steep_line;
    for (std::size_t i = 1; i < table.points.size(); ++i) {
        const glm::dvec3 step = glm::abs(table.points[i] - table.points[i - 1]);
        travel += step;
        if (!steep_line && step.y > step.x + step.z) steep_line = table.lines[i];
    }
    if (table.names_up || travel.y <= travel.z) return;
    if (steep_line && 4 * travel.z < travel.y)
        return intake.doubt("Either Y or Z could be up: with Y, it is nearly upright at line {}. {}",
                            *steep_line, advice);
    intake.notes.push_back(fmt::format("Either Y or Z could be up, and Y was taken. {}", advice));
}

}  // namespace

Polyline read_csv_path(std::string_view text, Intake& intake) {
    if (text.find('\0') != std::string_view::npos)
        reject("It is not text. Give a CSV, or a line from a GIS.");
    PointTable table = read_point_table(text, false, intake);
    if (table.points.empty()) return {};
    // Two columns are x and y to a GIS, whatever they would be here.
    if (!table.has_y && table.axes == Axes::unnamed &&
        lies_on_ground(from_above(table.points.front()), intake)) {
        for (glm::dvec3& point : table.points) std::swap(point.y, point.z);
        table.axes = Axes::map;
    }
    const bool could_be_map = table.has_y && !table.names_up;
    if (table.axes == Axes::map || table.axes == Axes::degrees ||
        (could_be_map && (has_northings(table) || lies_on_ground(table.points.front(), intake)))) {
        intake.notes.emplace_back("Its columns were taken as a map's: east, north and up.");
        intake.corrections.emplace_back("it took a map's east, north and up for the world's axes");
        const auto system = table.axes == Axes::degrees ? std::optional(gis::wgs84()) : std::nullopt;
        place_lines({&table.points, 1}, system, 0, intake);
        return {std::move(table.points)};
    }
    if (could_be_map) question_degrees(table, intake);
    if (!table.has_z) {
        for (glm::dvec3& point : table.points) std::swap(point.y, point.z);
        intake.notes.emplace_back("It has no z, so y was taken as Z, which runs south.");
    } else {
        question_up_axis(table, intake);
    }
    return {std::move(table.points)};
}

}  // namespace tafoni::io
