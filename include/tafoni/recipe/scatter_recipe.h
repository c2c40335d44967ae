// The part of a terrain's or planet's recipe that scatters stones or other objects. Each layer is one
// population, such as boulders.
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/recipe/catalogue.h>

namespace tafoni {

struct ScatterLayerRecipe {
    ScatterLayer layer;

    /// The schema of `ScatterLayer`, except that `rock` also accepts the name of a rock preset.
    static const Schema& schema();
};

/// All of a recipe's scatter layers.
struct ScatterRecipe {
    std::vector<ScatterLayerRecipe> layers;
    /// The smallest diameter to export, in metres. The default suits the exported area. It affects only
    /// files: a game queries `Scatter` for the sizes that it wants.
    std::optional<double> min_stone;
    /// The most stones that are separate nodes of a mesh. Smaller ones are merged.
    int max_nodes = 5000;
    /// Whether pictures and the viewer show the preset "vegetation" when there are no layers. No other output
    /// does.
    bool scenery = true;

    /// The parameters for constructing a `Scatter`, without layers of density 0. `seed` is the terrain's or
    /// planet's.
    [[nodiscard]] ScatterParams params(const Seed& seed) const;

    static const Schema& schema();
};

/// Presets are looked up by generator, so scatter presets have this placeholder. It has no `make`, and is not
/// among `generators()`. Each of its presets describes one layer.
const Generator& scatter_presets();

/// The layer that a scatter preset describes. Throws an Error of kind `bad_value`, with a suggestion, if
/// there is no preset of that name.
ScatterLayer scatter_layer(std::string_view preset);

}  // namespace tafoni
