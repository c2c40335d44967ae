// Derives the erosion and displacement settings of every level from a terrain's parameters. Level 0 is the
// coarsest grid of nodes, and each level halves the spacing. A *drained* level is eroded and has rivers;
// finer levels only add random offsets. The DEM is the user's optional elevation grid.
#pragma once

#include <tafoni/terrain/params.h>

#include "relief/style.h"
#include "terrain/lattice_levels.h"

#include <vector>

namespace tafoni::terrain {

/// A plateau is a plain that has been lifted. This gives the plain: the higher the plateau, the lower and the
/// less rugged.
TerrainParams before_plateau_lift(TerrainParams params);

struct LevelStyles {
    LevelStyles(const TerrainParams& params, const LatticeLevels& lattice);

    /// The erosion settings by level, down to the finest drained level, whose spacing is about a metre.
    std::vector<relief::LevelStyle> drained;
    /// The midpoint displacement of each level. Only the levels finer than the drained ones use it.
    std::vector<relief::Refinement> fine_detail;
    /// The crags that those levels add to bare rock.
    std::vector<relief::GroundStyle> fine_ground;
    float sea_level;  ///< Metres.
    /// The height range of level 0 in metres, before its local minima are sunk below the sea.
    Range root_heights;
};

}  // namespace tafoni::terrain
