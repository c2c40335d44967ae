// The parameters of the generator "terrain".
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/recipe/picture_recipe.h>
#include <tafoni/recipe/scatter_recipe.h>
#include <tafoni/terrain/params.h>

namespace tafoni {

/// All parameters of a terrain's recipe. A game that loads one passes `world` to the constructor of
/// `Terrain`.
struct TerrainRecipe {
    TerrainParams world;    ///< The endless landscape.
    WindowParams window;    ///< The rectangle of it to export.
    ScatterRecipe scatter;  ///< Stones on the ground.
    PictureParams pictures;

    static const Schema& schema();
};

}  // namespace tafoni
