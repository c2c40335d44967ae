// Lets the name of a rock preset set the kind of rock in a pile's recipe.
#include <tafoni/recipe/pile_recipe.h>
#include <tafoni/recipe/rock_recipe.h>

#include "core/describe.h"
#include "product/rock_presets.h"

#include <algorithm>

namespace tafoni {
namespace {

/// Expands a preset's name into the (name, value) pairs of a `PileRock`.
ShorthandParts expand_rock(std::string_view preset) {
    return parts_of(Parameters(pile_rock(preset)));
}

}  // namespace

PileRock pile_rock(std::string_view rock_preset) {
    const RockKind rock = rock_kind(rock_preset);
    return {rock.shape.erosion, rock.relief, rock.stone, rock.flat};
}

const Schema& PileRecipe::schema() {
    static const Schema table = [] {
        Schema all = section(&PileRecipe::pile, "Rocks");
        std::ranges::find(all.parameters, "rock", &Parameter::name)->shorthand = {"PRESET", expand_rock};
        // The first parameter is the seed, which help lists under the first heading.
        all.parameters.front().section = "Region";
        return all;
    }();
    return table;
}

}  // namespace tafoni
