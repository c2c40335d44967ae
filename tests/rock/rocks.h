// Helpers shared by the rock tests.
#pragma once

#include <tafoni/recipe/presets.h>
#include <tafoni/recipe/rock_recipe.h>
#include <tafoni/rock/rock.h>

#include "support/cases.h"
#include "support/mesh_checks.h"

#include <gmock/gmock.h>

namespace tafoni::test {

/// Every preset's name, and "default".
inline std::vector<std::string> rock_kinds() {
    std::vector<std::string> names = {"default"};
    for (const Preset& preset : presets_of(find_generator("rock"))) names.emplace_back(preset.name);
    return names;
}

inline RockParams rock_kind(const std::string& name) {
    return name == "default" ? RockParams{}
                             : preset_parameters(find_generator("rock"), name).as<RockRecipe>().rock;
}

/// The larger relative error of the ratios middle / longest and shortest / longest.
inline double ratio_error(const glm::dvec3& axes, const glm::dvec3& wanted) {
    return std::max(std::abs(axes.y / axes.x * wanted.x / wanted.y - 1),
                    std::abs(axes.z / axes.x * wanted.x / wanted.z - 1));
}

}  // namespace tafoni::test
