// Rock presets as the stone of a pile.
#include <tafoni/recipe/pile_recipe.h>
#include <tafoni/recipe/rock_recipe.h>

#include "recipe/rock_presets.h"

#include <algorithm>

namespace tafoni {
namespace {

Shorthand::Parts expand_rock(std::string_view preset) {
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
        all.parameters.front().section = "Region";
        return all;
    }();
    return table;
}

}  // namespace tafoni
