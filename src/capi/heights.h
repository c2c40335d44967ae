// C API: uses a heightmap in the caller's memory in place of the elevation file that a generator can start
// from.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/parameters.h>

namespace tafoni::capi {

/// Sets the "elevation" parameter of a terrain or a planet to `heights`, in metres. Like a file reader, it
/// applies the options for cell size and row order, and the option "sketch", which downsamples a roughly
/// painted heightmap. Throws if an option is set that only makes sense for a file.
void set_elevation(Parameters& parameters, const Grid<float>& heights);

}  // namespace tafoni::capi
