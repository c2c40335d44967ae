// Converts the stored values of a DEM (digital elevation model) to heights in metres without voids (samples
// with no data). Each assumption is added to `Dem::notes` for the user.
#pragma once

#include "io/dem.h"

#include <new>

namespace tafoni::io {

/// Returns read(). An Error from it is prefixed with the file's name, and running out of memory is reported
/// as bad input.
template <class Read>
auto with_dem_errors(const std::filesystem::path& path, const Read& read) {
    return with_file_in_errors(path, [&] {
        try {
            return read();
        } catch (const std::bad_alloc&) {
            reject("It does not fit in memory. Crop or coarsen it.");
        }
    });
}

/// The name of the progress stage for everything after decoding, except filling voids.
inline constexpr std::string_view preparing_stage = "preparing the input";

/// Metres per unit of height: as the file states, or else as its coordinate system suggests.
double height_unit_of(const Dem& dem);

/// Converts `dem.values` in place. An image's shades (grey levels) are mapped onto `shade_range`, the user's
/// heights for black and white. Other values are scaled by the file's unit of height, or by `unit` if given.
void convert_to_metres(Dem& dem, const std::optional<Range>& shade_range, std::optional<HeightUnit> unit,
                       ReadState& state);

/// Fills the voids by smooth interpolation. Returns the number of samples filled.
std::size_t fill_voids(Dem& dem, const ReadState& state);

}  // namespace tafoni::io
