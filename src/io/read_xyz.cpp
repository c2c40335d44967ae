// A grid as a list of its points. GDAL's driver does not serve: it needs them sorted, and reads some that are
// missing as 0.
#include "core/parallel_sort.h"
#include "io/point_table.h"
#include "io/readers.h"

#include <algorithm>
#include <cmath>

namespace tafoni::io {
namespace {

/// Even steps along x or y.
struct Axis {
    double first;
    double step;
    double count;

    [[nodiscard]] double index_of(double place) const { return (place - first) / step; }
};

Axis axis_of(const std::vector<glm::dvec3>& points, int axis, const Context& context) {
    std::vector<double> places(points.size());
    std::ranges::transform(points, places.begin(), [axis](const glm::dvec3& point) { return point[axis]; });
    parallel_sort(context, std::span(places));
    places.erase(std::unique(places.begin(), places.end()), places.end());
    if (places.size() < 2) reject("A grid needs 2 x 2 points at least. Put x, y and a height on each line.");
    double least = INFINITY;
    for (std::size_t i = 1; i < places.size(); ++i) least = std::min(least, places[i] - places[i - 1]);
    // Coordinates are rounded when they are printed, so the steps are counted gap by gap.
    double steps = 0;
    for (std::size_t i = 1; i < places.size(); ++i)
        steps += std::floor((places[i] - places[i - 1]) / least + 0.5);
    return {places.front(), (places.back() - places.front()) / steps, steps + 1};
}

}  // namespace

Survey read_xyz(std::string_view text, const std::optional<gis::CoordinateSystem>& system,
                const Intake& intake) {
    constexpr double least_cover = 0.1;
    constexpr double tolerance = 0.1;
    constexpr std::string_view advice = "Make a grid of it, as gdal_grid does.";
    // Its doubts and notes are of no use to a caller that only tries whether a table is a grid.
    Intake own = {.context = intake.context, .held_bytes = intake.held_bytes};
    const PointTable table = read_point_table(text, true, own);
    const Axis x = axis_of(table.points, 0, own.context);
    const Axis y = axis_of(table.points, 1, own.context);
    if (!table.has_z) reject("It is a list of points with no heights. Add a column z.");
    if (!(static_cast<double>(table.points.size()) >= least_cover * x.count * y.count))
        reject("It is a list of points that lie on no grid. {}", advice);
    Survey survey = {
        .format = "XYZ", .values = claimed_grid(x.count, y.count, own), .notes = std::move(own.notes)};
    std::ranges::fill(survey.values, no_data);
    for (std::size_t i = 0; i < table.points.size(); ++i) {
        const glm::dvec3& point = table.points[i];
        const glm::dvec2 place = {x.index_of(point.x), y.count - 1 - y.index_of(point.y)};
        const glm::ivec2 node = place + 0.5;
        float& height = survey.values(node.x, node.y);
        if (std::max(std::abs(place.x - node.x), std::abs(place.y - node.y)) > tolerance)
            reject("It is a list of points, and that on line {} is off the grid. {}", table.lines[i], advice);
        if (!std::isnan(height) && height != static_cast<float>(point.z))
            reject("It is a list of points, and line {} gives one a second height. Delete one.",
                   table.lines[i]);
        height = static_cast<float>(point.z);
    }
    const glm::dvec2 size = {x.step * (x.count - 1), y.step * (y.count - 1)};
    place_on_map(
        survey,
        {{x.first, y.first + size.y}, {x.step, 0}, {0, -y.step}, glm::dvec2(x.first, y.first) + size / 2.0},
        system || table.axes != PointTable::Axes::degrees ? system : gis::wgs84());
    return survey;
}

}  // namespace tafoni::io
