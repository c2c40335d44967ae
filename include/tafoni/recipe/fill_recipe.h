#pragma once

#include <tafoni/fill/look.h>
#include <tafoni/fill/params.h>

namespace tafoni {

/// What the `Parameters` of the generator "fill" hold. A game that loads a recipe gives `filling` to a
/// `FillPlan`.
struct FillRecipe {
    FillParams filling;
    FillLook look;

    static const Schema& schema() {
        static const Schema table =
            join({section(&FillRecipe::filling, "Filling"), section(&FillRecipe::look, "Look")});
        return table;
    }
};

}  // namespace tafoni
