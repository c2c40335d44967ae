// Whether a terrain's `dunes` take effect.
#pragma once

#include <tafoni/terrain/params.h>

namespace tafoni::terrain {

inline bool has_dunes(const TerrainParams& params) {
    return params.dunes > 0 && params.method == TerrainMethod::eroded && !params.elevation.value;
}

}  // namespace tafoni::terrain
