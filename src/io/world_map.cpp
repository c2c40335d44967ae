// Turns a DEM (digital elevation model), as read from a file, into a whole planet's equirectangular map:
// either heights in metres, or a land mask that runs from -1 (sea) to 1 (land).
#include <tafoni/io/world_map.h>

#include "core/work.h"
#include "io/dem_heights.h"
#include "io/dem_readers.h"
#include "io/land_mask.h"
#include "io/sketch.h"
#include "platform/float_mode.h"

namespace tafoni {
namespace {

/// The width that a note suggests for --sketch, the option that downsamples a hand-painted map so that only
/// its large shapes remain.
constexpr int suggested_planet_sketch_pixels = 64;

}  // namespace

Reading<WorldMap> io::to_world_map(Dem dem, const WorldMapOptions& options, ReadState& state) {
    report_progress(state.context, preparing_stage, 0);
    // The file holds heights if the user gave the heights of black and white, or a colour legend.
    const bool is_mask = !options.range && options.coding.legend.empty() && is_land_mask(dem, state.context);
    // Colours cannot be reprojected, so a coloured mask is converted first. Other masks are converted
    // afterwards, so that a projection's empty corners are not taken for sea.
    const bool is_colored_mask = is_mask && dem.colored;
    if (is_colored_mask) convert_to_mask(dem, options.coding.south_first && !dem.map, state.context);
    // Free the colour image, and return its bytes to the memory budget.
    state.held_bytes -= bytes_of(std::exchange(dem.colors, {}));
    // Find no-data values before reprojection blends them into their neighbours.
    if (!is_mask) convert_to_metres(dem, options.range, options.coding.height_unit, state);
    to_equirectangular(dem, is_mask, state);
    report_progress(state.context, preparing_stage, 0.3);
    if (is_mask) {
        if (!is_colored_mask) convert_to_mask(dem, false, state.context);
        report_progress(state.context, preparing_stage, 0.7);
        if (options.sketch) {
            dem.values = as_planet_sketch(std::move(dem.values), *options.sketch, state);
        } else {
            suggest_sketch(dem.values, suggested_planet_sketch_pixels,
                           fmt::format("--sketch {}", suggested_planet_sketch_pixels), dem.notes,
                           state.context);
        }
    } else {
        // Heights cannot be sketched: averaging them with a deep sea would drown low coasts.
        if (options.sketch)
            reject("It is read as heights, and a planet's --sketch is for a land mask. Leave that out.");
        fill_voids(dem, state);
    }
    return {{std::move(dem.values)}, dem.format, dem.notes};
}

Reading<WorldMap> read_world_map(const std::filesystem::path& path, const WorldMapOptions& options) {
    const StandardFloatMode mode;
    validate(options);
    io::ReadState state;
    io::Dem dem = io::read_dem({&path, 1}, {options.coding, options.range.has_value(), true}, state);
    return io::with_dem_errors(path, [&] { return io::to_world_map(std::move(dem), options, state); });
}

}  // namespace tafoni
