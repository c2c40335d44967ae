#pragma once

#include <tafoni/pile/params.h>

namespace tafoni {

/// What the `Parameters` of the generator "pile" hold. A game that loads a recipe gives `pile` to a `Pile`.
struct PileRecipe {
    PileParams pile;

    /// That of `PileParams`, in which the name of a rock preset may stand for `rock`.
    static const Schema& schema();
};

/// Throws an Error of kind `bad_value`, with a suggestion, if there is no rock preset of that name.
PileRock pile_rock(std::string_view rock_preset);

}  // namespace tafoni
