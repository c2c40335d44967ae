// Reads an XYZ file as a DEM (digital elevation model): lines of x (east), y (north) and height that form a
// regular grid, in any order. GDAL's driver is not used, since it needs sorted points and reads some missing
// ones as 0.
#include "core/parallel_sort.h"
#include "io/dem_readers.h"
#include "io/point_table.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::io {
namespace {

/// The evenly spaced grid lines along x or y.
struct XyzAxis {
    double first;  ///< The lowest coordinate, in map units like `step`.
    double step;
    double count;  ///< The number of grid lines.

    [[nodiscard]] double index_of(double position) const { return (position - first) / step; }
};

/// Infers the grid lines from the points' coordinates. The smallest gap is taken as one step.
XyzAxis infer_axis(const std::vector<glm::dvec3>& points, int axis, const Context& context) {
    assert(axis == 0 || axis == 1);
    std::vector<double> coordinates(points.size());
    std::ranges::transform(points, coordinates.begin(),
                           [axis](const glm::dvec3& point) { return point[axis]; });
    parallel_sort(context, std::span(coordinates));
    coordinates.erase(std::unique(coordinates.begin(), coordinates.end()), coordinates.end());
    if (coordinates.size() < 2)
        reject("A grid needs 2 x 2 points at least. Put x, y and a height on each line.");
    double min_gap = INFINITY;
    for (std::size_t i = 1; i < coordinates.size(); ++i)
        min_gap = std::min(min_gap, coordinates[i] - coordinates[i - 1]);
    // Round each gap to whole steps separately. Printed coordinates are rounded, so `min_gap` is too inexact
    // to divide the whole extent by.
    double steps = 0;
    for (std::size_t i = 1; i < coordinates.size(); ++i)
        steps += std::floor((coordinates[i] - coordinates[i - 1]) / min_gap + 0.5);
    return {coordinates.front(), (coordinates.back() - coordinates.front()) / steps, steps + 1};
}

}  // namespace

Dem read_xyz(std::string_view text, const std::optional<gis::CoordinateSystem>& system,
             const ReadState& state) {
    constexpr double min_coverage = 0.1;  // The least fraction of the grid's samples that must be listed.
    constexpr double tolerance_cells = 0.1;
    constexpr std::string_view advice = "Make a grid of it, as gdal_grid does.";
    // Use a separate state, since the caller may only be testing whether a CSV is a grid.
    ReadState local_state = {.context = state.context, .held_bytes = state.held_bytes};
    const PointTable table = read_point_table(text, /*is_grid=*/true, local_state);
    const XyzAxis x = infer_axis(table.points, 0, local_state.context);
    const XyzAxis y = infer_axis(table.points, 1, local_state.context);
    if (!table.has_z) reject("It is a list of points with no heights. Add a column z.");
    if (!(static_cast<double>(table.points.size()) >= min_coverage * x.count * y.count))
        reject("It is a list of points that lie on no grid. {}", advice);
    Dem dem = {.format = "XYZ",
               .values = allocate_grid(x.count, y.count, local_state),
               .notes = std::move(local_state.notes)};
    std::ranges::fill(dem.values, no_data);
    for (std::size_t i = 0; i < table.points.size(); ++i) {
        const glm::dvec3& point = table.points[i];
        // The fractional column and row, with row 0 in the north.
        const glm::dvec2 position = {x.index_of(point.x), y.count - 1 - y.index_of(point.y)};
        const glm::ivec2 nearest = position + 0.5;
        float& height = dem.values(nearest.x, nearest.y);
        if (std::max(std::abs(position.x - nearest.x), std::abs(position.y - nearest.y)) > tolerance_cells)
            reject("It is a list of points, and that on line {} is off the grid. {}", table.lines[i], advice);
        if (!std::isnan(height) && height != static_cast<float>(point.z))
            reject("It is a list of points, and line {} gives one a second height. Delete one.",
                   table.lines[i]);
        height = static_cast<float>(point.z);
    }
    const glm::dvec2 size = {x.step * (x.count - 1), y.step * (y.count - 1)};
    const gis::GridPlacement placement = {.first = {x.first, y.first + size.y},
                                          .per_column = {x.step, 0},
                                          .per_row = {0, -y.step},
                                          .middle = glm::dvec2(x.first, y.first) + size / 2.0};
    // Longitude and latitude columns with no stated system are taken as WGS 84.
    set_georeference(dem, placement,
                     system || table.axes != PointTable::Axes::degrees ? system : gis::wgs84());
    return dem;
}

}  // namespace tafoni::io
