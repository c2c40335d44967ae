// Tracks automatic choices: values that Tafoni picks for parameters left as "auto", such as a heightmap's
// height range. A saved recipe (the TOML file of a run's parameters) stores each chosen value together with
// its basis, a hash of the parameters that it was derived from. If the user later changes those parameters,
// the hash no longer matches, and `choose_again` resets the value to "auto".
#pragma once

#include <tafoni/output/choices.h>

#include "output/fingerprint.h"

namespace tafoni {

/// Declares that the parameter at `path`, in recipes of `generator`, can hold an automatic choice.
struct ChoiceRule {
    std::string_view generator;
    std::string_view path;
    /// Selects the parameters that the choice depends on.
    bool (*depends_on)(const Parameter& parameter);
    /// Another parameter that determines this one, as "size" does "samples". If the user has set it, the
    /// value at `path` is not treated as automatic.
    std::string_view determined_by;
};

/// Whether the parameter still holds an automatic value from a saved recipe.
bool holds_saved_choice(const Recipe& recipe, std::string_view path);

/// Builds the recipe to save after running `recipe`. `settled` holds the run's parameters with each "auto"
/// replaced by the value chosen. The result lists those values as automatic choices.
Recipe settled_recipe(const Recipe& recipe, Parameters settled);

/// Recomputes each choice's basis, as is needed after an input is stored beside the recipe.
void update_choice_fingerprints(Recipe& recipe);

}  // namespace tafoni
