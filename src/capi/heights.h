#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/parameters.h>

namespace tafoni::capi {

/// Makes heights from memory the elevation of a terrain or a planet, by the options that a file is read with.
/// Those that mean nothing for them are refused.
void put_heights(Parameters& parameters, const Grid<float>& heights);

}  // namespace tafoni::capi
