// Lets other generators (pile, scatter, belt and fill) take their kind of rock from a rock preset.
#pragma once

#include <tafoni/recipe/catalogue.h>
#include <tafoni/recipe/fill_recipe.h>

namespace tafoni {

/// A preset of the rock generator `rocks`, without size and detail. Unlike `rock_kind` it does not look the
/// generator up, so it can be called while the catalogue of generators is being built.
RockKind rock_kind_from(const Generator& rocks, std::string_view preset);

/// Every parameter as a (name, value text) pair, which is the form that a preset's name expands to. The
/// struct must have no nested structs.
ShorthandParts parts_of(const Parameters& parameters);

/// Makes the schema's parameter "rock", a `RockKind`, accept the name of a rock preset in place of its
/// members.
Schema with_rock_presets(Schema schema);

std::vector<std::string_view> rock_preset_names();

/// The recipe, with every rock preset that its shapes name copied into its list `rocks`.
FillRecipe with_rock_presets_copied(FillRecipe recipe);

}  // namespace tafoni
