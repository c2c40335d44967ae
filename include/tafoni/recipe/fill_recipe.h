#pragma once

#include <tafoni/fill/look.h>
#include <tafoni/fill/params.h>
#include <tafoni/rock/model.h>

namespace tafoni {

/// A kind of rock that shapes can name.
struct NamedRock {
    std::string name;
    RockKind rock;

    /// The name of a rock preset may stand for `rock`.
    static const Schema& schema();
};

/// What the `Parameters` of the generator "fill" hold. A game that loads a recipe gives `with_rocks` of it
/// to a `FillPlan`.
struct FillRecipe {
    FillParams filling;
    FillLook look;
    /// They hide presets of the same names. Saving adds those that the shapes use.
    std::vector<NamedRock> rocks;

    /// The name of a rock preset may stand for a shape.
    static const Schema& schema();
};

/// The recipe's filling, with a dozen models in place of each shape that names a rock. Throws an Error of
/// kind `bad_value`, with a suggestion, if there is no such rock.
FillParams with_rocks(const FillRecipe& recipe, const Context& context = {});

}  // namespace tafoni
