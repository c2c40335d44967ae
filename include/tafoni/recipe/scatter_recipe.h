#pragma once

#include <tafoni/recipe/catalogue.h>

namespace tafoni {

struct ScatterLayerRecipe {
    ScatterLayer layer;

    /// That of `ScatterLayer`, in which the name of a rock preset may stand for `rock`.
    static const Schema& schema();
};

/// The part of a terrain's or a planet's recipe that scatters.
struct ScatterRecipe {
    std::vector<ScatterLayerRecipe> layers;
    /// Of files alone. A game asks for the sizes that it wants.
    std::optional<double> min_stone;

    /// What a game gives to a `Scatter`. `seed` is the world's.
    [[nodiscard]] ScatterParams params(const Seed& seed) const;

    static const Schema& schema();
};

/// It makes nothing, and is not in the catalogue. Its presets are layers.
const Generator& scatter_presets();

/// Throws an Error of kind `bad_value`, with a suggestion, if there is no scatter preset of that name.
ScatterLayer scatter_layer(std::string_view preset);

}  // namespace tafoni
