// Rock presets as the stone of a pile.
#include <tafoni/recipe/pile_recipe.h>
#include <tafoni/recipe/presets.h>
#include <tafoni/recipe/rock_recipe.h>

#include <algorithm>

namespace tafoni {
namespace {

Shorthand::Parts expand_rock(std::string_view preset) {
    Shorthand::Parts parts;
    for (const Entry& entry : Parameters(pile_rock(preset)).entries())
        parts.emplace_back(entry.parameter->name, to_text(*entry.parameter, entry.value));
    return parts;
}

}  // namespace

PileRock pile_rock(std::string_view rock_preset) {
    const RockParams rock = preset_parameters(find_generator("rock"), rock_preset).as<RockRecipe>().rock;
    return {rock.shape.erosion, rock.relief, rock.stone, rock.detail.flat};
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
