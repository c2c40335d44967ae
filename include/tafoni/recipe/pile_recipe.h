// The parameters of the generator "pile", which fills a region with rocks that touch.
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/pile/params.h>

namespace tafoni {

/// All parameters of a pile's recipe. A game that loads one passes `pile` to the constructor of `Pile`.
struct PileRecipe {
    PileParams pile;

    /// The schema of `PileParams`, except that `rock` also accepts the name of a rock preset.
    static const Schema& schema();
};

/// A rock preset's parameters, for a pile. Throws an Error of kind `bad_value`, with a suggestion, if there
/// is no preset of that name.
PileRock pile_rock(std::string_view rock_preset);

}  // namespace tafoni
