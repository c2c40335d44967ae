// The parameters of the generator "fill", which packs ever smaller shapes into a container.
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/fill/look.h>
#include <tafoni/fill/params.h>
#include <tafoni/rock/model.h>

namespace tafoni {

/// A kind of rock that a shape can refer to, by setting `ShapeParams::rock` to `name`.
struct NamedRock {
    std::string name;
    RockKind rock;

    /// In this schema, `rock` also accepts the name of a rock preset.
    static const Schema& schema();
};

/// All parameters of a filling's recipe. A game that loads one passes `with_rocks(recipe)` to `FillPlan`.
struct FillRecipe {
    FillParams filling;
    FillLook look;
    /// These take precedence over rock presets of the same names. Saving adds the presets that the shapes
    /// use.
    std::vector<NamedRock> rocks;

    /// In this schema, a shape also accepts the name of a rock preset.
    static const Schema& schema();
};

/// The recipe's filling, with a dozen models in place of each shape that names a rock. Throws an Error of
/// kind `bad_value`, with a suggestion, if there is no such rock.
FillParams with_rocks(const FillRecipe& recipe, const Context& context = {});

}  // namespace tafoni
