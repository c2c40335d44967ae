#pragma once

#include <tafoni/recipe/scatter_recipe.h>
#include <tafoni/terrain/params.h>

namespace tafoni {

/// What the `Parameters` of the generator "terrain" hold. A game that loads a recipe gives `world` to a
/// `Terrain`.
struct TerrainRecipe {
    TerrainParams world;
    WindowParams window;
    ScatterRecipe scatter;

    static const Schema& schema() {
        static const Schema table =
            join({section(&TerrainRecipe::world, "World"), section(&TerrainRecipe::window, "Window"),
                  section(&TerrainRecipe::scatter, "Scatter")});
        return table;
    }
};

}  // namespace tafoni
