#pragma once

#include <tafoni/terrain/params.h>

#include "relief/style.h"
#include "terrain/lattice.h"

#include <vector>

namespace tafoni::terrain {

/// The character of eroded land at every scale.
struct Style {
    Style(const TerrainParams& params, const Lattice& lattice);

    /// Down to the finest level that is drained, at about a metre.
    std::vector<relief::LevelStyle> drained;
    /// By level. Only those below the drained levels are used.
    std::vector<relief::Refinement> grain;
    float sea_level;
    /// The heights of level 0, before its pits are sunk.
    Range root_heights;
};

}  // namespace tafoni::terrain
