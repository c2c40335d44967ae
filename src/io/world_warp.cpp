// Reprojects a whole planet's DEM (digital elevation model) or land/sea mask to the equirectangular layout
// that the planet generator needs: north row first, starting at longitude -180. Each output pixel's longitude
// and latitude is projected into the DEM and sampled bilinearly. A map that is equirectangular already is at
// most shifted in longitude.
//
// `dem.map` is the affine transform from column and row to map coordinates, with the steps `per_x` per column
// and `per_z` per row. In messages, "it" is the file.
#include "asset/bands.h"
#include "core/work.h"
#include "io/dem_readers.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::io {
namespace {

/// The relative error in the 2:1 aspect ratio that a whole-world map may have.
constexpr double aspect_tolerance = 0.06;

bool is_twice_as_wide(const Grid<float>& values) {
    return std::abs(values.width() / (2.0 * values.height()) - 1) <= aspect_tolerance;
}

/// For a map that cannot be reprojected: rejects or notes an aspect ratio other than 2:1.
void check_world_aspect(Dem& dem) {
    const int width = dem.values.width();
    const int height = dem.values.height();
    if (is_twice_as_wide(dem.values)) return;
    if (dem.cell || std::min(width, height) < 2) {
        reject(
            "It is {} x {}, and the map of a whole world is twice as wide as high. Give such a map, or use "
            "`tafoni terrain`.",
            width, height);
    }
    dem.notes.push_back(fmt::format(
        "It is {} x {}, not twice as wide as high, and was stretched over the whole world.", width, height));
}

/// Whether the DEM is in degrees and spans the globe. A map with samples exactly on the poles and the date
/// line overhangs by half a pixel, which is allowed.
bool spans_globe_in_degrees(const Dem& dem, const Rectangle& edges) {
    const MapFrame& frame = *dem.map;
    constexpr double slack_pixels = 0.75;
    const glm::dvec2 slack = slack_pixels * glm::dvec2(frame.per_x.x, -frame.per_z.y);
    return frame.is_geographic() && frame.is_north_up() && is_twice_as_wide(dem.values) &&
           std::abs(edges.high.x - edges.low.x - 360) < 2 * slack.x &&
           std::abs(edges.high.y - 90) < slack.y && std::abs(edges.low.y + 90) < slack.y;
}

/// Rotates the columns so that the map starts at longitude -180. Returns whether they moved.
bool start_at_date_line(Dem& dem, double west) {
    const int width = dem.values.width();
    const double turns = (-180 - west) / 360;
    // Adding 0.25 absorbs rounding error, whether the shift is a whole number of pixels or ends in a half.
    const int columns = static_cast<int>((turns - std::floor(turns)) * width + 0.25) % width;
    if (columns == 0) return false;
    for (int row = 0; row < dem.values.height(); ++row) {
        const std::span<float> values = dem.values.row(row);
        std::rotate(values.begin(), values.begin() + columns, values.end());
    }
    dem.notes.push_back(fmt::format("It starts at longitude {:.4g}, and was rolled to start at -180.", west));
    return true;
}

/// Calls visit(column, row, position) for each pixel that the DEM covers in an equirectangular map `width`
/// wide. `position` is the pixel's centre in the DEM's sample coordinates.
template <class Visit>
void for_each_covered(const Dem& dem, int width, const Context& context, const Visit& visit) {
    assert(dem.map && dem.map->system);
    constexpr int strip_pixels = 1 << 18;
    const int strip_rows = std::max(strip_pixels / width, 1);
    const MapFrame& frame = *dem.map;
    const gis::CoordinateSystem degrees = gis::geographic_system_of(*frame.system);
    const glm::dvec2 last(dem.values.width() - 1, dem.values.height() - 1);
    const double west = edges_of(dem).low.x;
    const double full_circle = 360 / frame.system->unit;  // A full circle of longitude, in map units.
    for (int first_row = 0; first_row < width / 2; first_row += strip_rows) {
        report_progress(context, "warping the map", 2.0 * first_row / width);
        std::vector<glm::dvec2> points(static_cast<std::size_t>(width) *
                                       std::min(strip_rows, width / 2 - first_row));
        const auto pixel = [&](int i) { return glm::ivec2(i % width, first_row + i / width); };
        // The longitude and latitude of each pixel's centre.
        for (int i = 0; i < std::ssize(points); ++i)
            points[i] =
                ((glm::dvec2(pixel(i)) + 0.5) * (360.0 / width) - glm::dvec2(180, 90)) * glm::dvec2(1, -1);
        gis::reproject(points, degrees, *frame.system);
        for (int i = 0; i < std::ssize(points); ++i) {
            // Wrap the longitude into the DEM's own range, which starts at `west`.
            if (frame.is_geographic())
                points[i].x -= full_circle * std::floor((points[i].x - west) / full_circle);
            const glm::dvec2 position = frame.from_map(points[i]);
            const glm::dvec2 clamped = glm::clamp(position, glm::dvec2(0), last);
            if (std::abs(position.x - clamped.x) <= 0.5 && std::abs(position.y - clamped.y) <= 0.5)
                visit(pixel(i).x, pixel(i).y, clamped);
        }
    }
}

/// Bilinear interpolation that ignores no-data samples. Gives no-data if too little weight remains.
float bilinear_with_voids(const Grid<float>& values, const glm::dvec2& position) {
    constexpr double min_weight = 0.25;
    double sum = 0;
    double weights = 0;
    for (const glm::ivec2 step : {glm::ivec2(0, 0), glm::ivec2(1, 0), glm::ivec2(0, 1), glm::ivec2(1, 1)}) {
        const glm::ivec2 tap = glm::ivec2(position) + step;
        const double weight = (1 - std::abs(position.x - tap.x)) * (1 - std::abs(position.y - tap.y));
        if (weight <= 0 || std::isnan(values(tap.x, tap.y))) continue;
        sum += weight * values(tap.x, tap.y);
        weights += weight;
    }
    return weights > min_weight ? static_cast<float>(sum / weights) : no_data;
}

/// Whether the DEM is already an equirectangular map of the planet, in whatever units. Projects a coarse grid
/// of test points, and checks that each lands where it would on such a map.
bool is_equirectangular(const Dem& dem) {
    constexpr int width = 24;  // Of the test grid.
    constexpr double tolerance_pixels = 0.75;
    const glm::dvec2 size(dem.values.width(), dem.values.height());
    int matches = 0;
    for_each_covered(dem, width, {}, [&](int column, int row, const glm::dvec2& position) {
        // Expected position = (column + 0.5, 2 * row + 1) / width * size - 0.5.
        const glm::dvec2 error =
            glm::abs((glm::dvec2(column, 2 * row + 0.5) + 0.5) / double{width} * size - 0.5 - position);
        matches += std::max(error.x, error.y) < tolerance_pixels ? 1 : 0;
    });
    return matches == width * width / 2 && is_twice_as_wide(dem.values);
}

/// Rejects a DEM that covers too little of the globe. For settings saved by Tafoni 0.1, it warns and returns
/// false instead.
bool check_globe_coverage(const Dem& dem, ReadState& state) {
    constexpr int width = 72;  // Of a test grid with width * width / 2 points.
    // The fraction of the map's area. SRTM, from 56 degrees south to 60 north, covers 0.64.
    constexpr double min_coverage = 0.55;
    double coverage = 0;
    for_each_covered(dem, width, {}, [&](int, int, const glm::dvec2&) { coverage += 2.0 / (width * width); });
    if (coverage < min_coverage)
        state.reject_or_warn(
            "It covers only {:.0f}% of a world. Give a map of the whole world, or use `tafoni terrain`.",
            100 * coverage);
    return coverage >= min_coverage;
}

/// Reprojects the DEM. A land mask is extended to the poles from the nearest covered row.
void warp_to_equirectangular(Dem& dem, int width, bool is_land_mask, ReadState& state) {
    Grid<float> warped = allocate_grid(width, width / 2.0, state);
    parallel_for_samples(state.context, warped, [&](int column, int row) { warped(column, row) = no_data; });
    // The first and last row that the DEM covers in each column.
    std::vector<glm::ivec2> covered_rows(width, {-1, -1});
    for_each_covered(dem, width, state.context, [&](int column, int row, const glm::dvec2& position) {
        warped(column, row) = bilinear_with_voids(dem.values, position);
        covered_rows[column] = {covered_rows[column].x < 0 ? row : covered_rows[column].x, row};
    });
    for (int row = 0; is_land_mask && row < warped.height(); ++row) {
        throw_if_stopped(state.context);
        for (int column = 0; column < width; ++column) {
            const glm::ivec2 rows = covered_rows[column];
            if (rows.x >= 0) warped(column, row) = warped(column, std::clamp(row, rows.x, rows.y));
        }
    }
    state.held_bytes -= bytes_of(dem.values);
    dem.values = std::move(warped);
    dem.notes.push_back(fmt::format("It was warped from {} to {} x {} pixels of the whole world.",
                                    dem.map->system->name, width, width / 2));
}

}  // namespace

void to_equirectangular(Dem& dem, bool is_land_mask, ReadState& state) {
    constexpr double min_span = 360 * (1 - aspect_tolerance);
    if (!dem.map) return check_world_aspect(dem);
    MapFrame& frame = *dem.map;
    const Rectangle edges = edges_of(dem);
    // The extent from west to east: in degrees if the map is geographic, and otherwise in metres.
    const double span = (edges.high.x - edges.low.x) * (frame.system ? frame.system->unit : 1);
    // A system that Tafoni only guessed has exactly the definition of `wgs84()`.
    const bool declares_degrees =
        frame.is_geographic() && frame.system->definition != gis::wgs84().definition;
    // With no coordinate system, assume degrees if the numbers span all longitudes.
    const double half_pixel = frame.per_x.x / 2;
    if (!frame.system && span >= min_span &&
        fits_degree_range({edges.low + half_pixel, edges.high - half_pixel}))
        frame.system = gis::wgs84();
    if (!frame.has_datum()) return check_world_aspect(dem);
    if (frame.is_geographic() && span < min_span) {
        // If degrees were only a guess, accept a map with the right aspect ratio.
        if (!declares_degrees && is_twice_as_wide(dem.values)) return;
        reject(
            "It spans only {:.4g} degrees of longitude. Give a map of the whole world, or use `tafoni "
            "terrain`.",
            span);
    }
    // A whole-planet map that Tafoni wrote needs no change, whatever its aspect ratio.
    if (dem.saved_origin && frame.is_geographic() &&
        std::abs(edges.low.x + 180) + std::abs(span - 360) < 1e-6)
        return;
    if (spans_globe_in_degrees(dem, edges)) {
        const bool was_rotated = start_at_date_line(dem, edges.low.x);
        if (was_rotated && !(declares_degrees && dem.format == "GeoTIFF"))
            state.note_misreading_in_v0_1("it took the map to start at longitude -180");
        return;
    }
    if (is_equirectangular(dem) || !check_globe_coverage(dem, state)) return;
    // Keep about the DEM's resolution, with an even width of at least 4.
    const double pixels = dem.values.width() * (frame.is_geographic() ? 360 / span : 1);
    warp_to_equirectangular(dem, 2 * std::max(static_cast<int>(std::lround(pixels / 2)), 2), is_land_mask,
                            state);
    state.note_misreading_in_v0_1("it stretched the map over the world, whatever its projection and extent");
    state.is_portable = false;  // Another version of PROJ may give other bits.
}

}  // namespace tafoni::io
