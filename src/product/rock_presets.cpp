#include "product/rock_presets.h"

#include <tafoni/recipe/presets.h>
#include <tafoni/recipe/rock_recipe.h>

#include <algorithm>

namespace tafoni {

RockKind rock_kind(std::string_view rock_preset) {
    return rock_kind_from(find_generator("rock"), rock_preset);
}

RockKind rock_kind_from(const Generator& rocks, std::string_view preset) {
    const RockParams rock = preset_parameters(rocks, preset).as<RockRecipe>().rock;
    return {rock.family, rock.shape, rock.relief, rock.stone, rock.detail.flat};
}

ShorthandParts parts_of(const Parameters& parameters) {
    ShorthandParts parts;
    for (const Entry& entry : parameters.entries())
        parts.emplace_back(entry.parameter->name, to_text(*entry.parameter, entry.value));
    return parts;
}

Schema with_rock_presets(Schema schema) {
    const auto expand = [](std::string_view preset) { return parts_of(Parameters(rock_kind(preset))); };
    std::ranges::find(schema.parameters, "rock", &Parameter::name)->shorthand = {"PRESET", expand};
    return schema;
}

std::vector<std::string_view> rock_preset_names() {
    return preset_names(find_generator("rock"));
}

FillRecipe with_rock_presets_copied(FillRecipe recipe) {
    for (const ShapeParams& shape : recipe.filling.shapes) {
        if (!shape.rock.empty() && std::ranges::count(recipe.rocks, shape.rock, &NamedRock::name) == 0)
            recipe.rocks.push_back({shape.rock, rock_kind(shape.rock)});
    }
    return recipe;
}

}  // namespace tafoni
