// Turns a DEM (digital elevation model), as read from a file, into a heightfield with square cells in metres
// and no voids (samples with no data). Each assumption is added to `dem.notes` for the user.
#include <tafoni/io/elevation.h>

#include "asset/default_cell.h"
#include "core/work.h"
#include "io/dem_heights.h"
#include "io/dem_readers.h"
#include "io/resample.h"
#include "io/sketch.h"
#include "platform/float_mode.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni {
namespace {

using io::Dem;

/// The value that a note suggests for --sketch, the option that downsamples a hand-painted heightmap so that
/// only its large shapes remain.
constexpr int suggested_sketch_samples = 24;

/// The cell size in metres: the user's, or else the file's, or else the default.
Extent<double> choose_cell_size(Dem& dem, std::optional<double> given) {
    if (given) {
        if (dem.cell && *dem.cell != Extent<double>{*given}) {
            dem.notes.push_back(fmt::format("--cell {} replaces the file's cells of {:.6g} x {:.6g} m.",
                                            *given, dem.cell->width, dem.cell->height));
        }
        return {*given};
    }
    if (!dem.cell) {
        dem.notes.push_back(
            fmt::format("The file gives no spacing, so {} m was assumed; set it with --cell.", default_cell));
        return {default_cell};
    }
    const Extent<double> cell = *dem.cell;
    if (!(cell.width > 0 && cell.height > 0 && std::isfinite(cell.width + cell.height))) {
        io::reject("It gives its cells a size of {} x {}. Give the spacing with --cell.", cell.width,
                   cell.height);
    }
    if (!dem.cell_note.empty()) dem.notes.push_back(dem.cell_note);
    return cell;
}

/// A single row or column has no cells, so it is duplicated.
void widen_to_one_cell(Dem& dem) {
    const Grid<float>& thin = dem.values;
    if (thin.width() > 1 && thin.height() > 1) return;
    Grid<float> wide(std::max(thin.width(), 2), std::max(thin.height(), 2));
    for (int row = 0; row < wide.height(); ++row) {
        for (int column = 0; column < wide.width(); ++column) {
            wide(column, row) = thin(column % thin.width(), row % thin.height());
        }
    }
    dem.values = std::move(wide);
    dem.notes.emplace_back("The grid is one sample wide, so that sample was repeated.");
}

/// The DEM's transform to map coordinates, with steps per metre rather than per sample. Null if the DEM has
/// no transform, or if the result is not finite.
std::shared_ptr<const MapFrame> frame_in_metres(const Dem& dem, Extent<double> cell) {
    if (!dem.map) return nullptr;
    MapFrame frame = *dem.map;
    frame.per_x /= cell.width;
    frame.per_z /= cell.height;
    const glm::dvec2 sum = frame.origin + frame.per_x + frame.per_z;
    return std::isfinite(sum.x + sum.y) ? std::make_shared<const MapFrame>(std::move(frame)) : nullptr;
}

Heightfield to_square_heightfield(Dem& dem, Extent<double> cell, io::ReadState& state) {
    if (io::has_square_cells(cell, {dem.values.width(), dem.values.height()})) {
        return {std::move(dem.values), {.spacing = cell.width, .map = frame_in_metres(dem, {cell.width})}};
    }
    Heightfield field = io::with_square_cells(dem.values, cell, state);
    field.place.map = frame_in_metres(dem, cell);
    dem.notes.push_back(fmt::format("The oblong cells were resampled to {} x {} samples, {:.6g} m apart.",
                                    field.heights.width(), field.heights.height(), field.place.spacing));
    return field;
}

/// Undoes the shear of a non-conformal projection, whose cells are parallelograms. The corners that this adds
/// are voids, and columns of nothing but voids are dropped.
void remove_skew(Dem& dem, io::ReadState& state) {
    assert(dem.map);
    // Row r moves right by first_shift + r * skew columns. `first_shift` keeps every shift non-negative.
    const double first_shift = std::max(0.0, -dem.skew * (dem.values.height() - 1));
    const double bytes_without_grid = state.held_bytes - io::bytes_of(dem.values);
    const Grid<float> shifted = io::with_rows_shifted(dem.values, first_shift, dem.skew, state);
    const auto is_void_column = [&](int column) {
        for (int row = 0; row < shifted.height(); ++row) {
            if (!std::isnan(shifted(column, row))) return false;
        }
        return true;
    };
    // Crop to the columns [first, end), keeping at least two.
    int first = 0;
    int end = shifted.width();
    while (end - first > 2 && is_void_column(first)) ++first;
    while (end - first > 2 && is_void_column(end - 1)) --end;
    // Free the old grid before copying, and update the count of bytes in use.
    dem.values = {};
    state.held_bytes = bytes_without_grid + io::bytes_of(shifted);
    state.check_budget(io::bytes_of(shifted));
    dem.values = Grid<float>(shifted.view().part(first, 0, end - first, shifted.height()));
    // Make the georeference match the shifted rows.
    dem.map->origin = dem.map->at({first - first_shift, 0});
    dem.map->per_z -= dem.skew * dem.map->per_x;
    dem.notes.emplace_back("Its projection shears the ground, which was undone.");
}

}  // namespace

Elevation io::to_elevation(Dem dem, const ElevationOptions& options, ReadState& state) {
    Elevation elevation = {.format = dem.format,
                           .file_samples = {dem.values.width(), dem.values.height()},
                           .origin = dem.saved_origin.value_or(glm::dvec2(0))};
    if (dem.map && dem.map->is_geographic() && dem.map->per_x.x * dem.values.width() > 359)
        dem.notes.emplace_back(
            "It spans the whole world, and was laid flat. For a globe, use `tafoni planet`.");
    elevation.file_cell = choose_cell_size(dem, options.cell);
    // Check this before filling the voids, which is slow.
    check_resampled_size(elevation.file_cell, elevation.file_samples);
    report_progress(state.context, preparing_stage, 0);
    convert_to_metres(dem, options.range, options.coding.height_unit, state);
    if (dem.skew != 0 && dem.map && !options.cell && dem.values.width() > 1) remove_skew(dem, state);
    elevation.voids_filled = fill_voids(dem, state);
    report_progress(state.context, preparing_stage, 0.5);
    widen_to_one_cell(dem);
    elevation.field = to_square_heightfield(dem, elevation.file_cell, state);
    assert(elevation.field.heights.width() >= 2 && elevation.field.heights.height() >= 2);
    if (options.sketch) {
        elevation.field = as_sketch(std::move(elevation.field), *options.sketch, state);
    } else if ((dem.white || !options.coding.legend.empty()) && state.guide.value_or(0) == 0) {
        // The file is an image.
        const Grid<float>& heights = elevation.field.heights;
        const double size = std::max(heights.width(), heights.height()) * elevation.field.place.spacing;
        const std::string remedy = state.guide ? fmt::format("--guide {:.0f}", std::ceil(size / 8))
                                               : fmt::format("--sketch {}", suggested_sketch_samples);
        suggest_sketch(heights, suggested_sketch_samples, remedy, dem.notes, state.context);
    }
    elevation.notes = std::move(dem.notes);
    return elevation;
}

Elevation read_elevation_tiles(std::span<const std::filesystem::path> paths,
                               const ElevationOptions& options) {
    const StandardFloatMode mode;
    validate(options);
    io::ReadState state;
    Dem dem = io::read_dem(paths, {options.coding, options.range.has_value()}, state);
    return io::with_dem_errors(paths.front(),
                               [&] { return io::to_elevation(std::move(dem), options, state); });
}

Elevation read_elevation(const std::filesystem::path& path, const ElevationOptions& options) {
    return read_elevation_tiles({&path, 1}, options);
}

}  // namespace tafoni
