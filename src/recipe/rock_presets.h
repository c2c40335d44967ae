// Rock presets as the stone of other generators.
#pragma once

#include <tafoni/recipe/catalogue.h>
#include <tafoni/recipe/fill_recipe.h>

namespace tafoni {

/// As `rock_kind`, for use while the catalogue is being built.
RockKind kind_of(const Generator& rocks, std::string_view preset);

/// Every value of a struct that has no groups.
Shorthand::Parts parts_of(const Parameters& parameters);

/// Lets the name of a rock preset stand for the schema's `rock`, which is a `RockKind`.
Schema with_rock_presets(Schema schema);

std::vector<std::string_view> rock_preset_names();

/// The recipe, with each preset that a shape names among its `rocks`.
FillRecipe with_rocks_listed(FillRecipe recipe);

}  // namespace tafoni
