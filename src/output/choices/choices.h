// Which parameters Tafoni chooses and then saves, and what each choice depends on.
#pragma once

#include <tafoni/output/choices.h>

#include "output/fingerprint.h"

namespace tafoni {

struct ChoiceRule {
    std::string_view generator;
    std::string_view path;
    /// Picks the parameters that it is chosen for.
    bool (*basis)(const Parameter& parameter);
    /// A parameter that, if it is given, makes this one the user's too.
    std::string_view fixed_by;
};

/// Whether the parameter still holds a value that Tafoni chose, and saved.
bool holds_saved_choice(const Recipe& recipe, std::string_view path);

/// What is saved of a product made from `recipe`. `settled` has its choices written in.
Recipe settled_recipe(const Recipe& recipe, Parameters settled);

/// Takes the choices' fingerprints anew, as storing an input beside the recipe requires.
void renew_bases(Recipe& recipe);

}  // namespace tafoni
