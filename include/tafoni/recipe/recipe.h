// Recipes: TOML files that record a generator and all of its parameters, so that a result can be reproduced.
// docs/recipes.md describes the format.
#pragma once

#include <tafoni/recipe/catalogue.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni {

/// The version of the format that `recipe_text` writes, and the newest that can be read. Raise it when a
/// parameter is added.
inline constexpr int recipe_revision = 2;

/// A parameter that was `auto`, and whose chosen value Tafoni wrote into a saved recipe.
struct AutomaticChoice {
    std::string path;  ///< The parameter's path, such as "output-range".
    /// The chosen value, as text. If the parameter now holds another, the user has set it.
    std::string value;
    /// A fingerprint of the parameters and inputs that the choice depended on.
    std::string basis;
};

struct Recipe {
    const Generator* generator;
    /// Reading a recipe gives each input its path and hash. `read_inputs` decodes them.
    Parameters parameters;
    /// The file it was read from, if a person wrote that file. No output may replace it.
    std::filesystem::path hand_written_file;
    /// The saved automatic values. `choose_again` resets those that no longer suit the parameters.
    std::vector<AutomaticChoice> choices;
    /// The paths of the parameters that the user set explicitly, as recorded by `mark_as_given`.
    std::vector<std::string> given;
    /// Only for files of revision 1, which did not record their automatic choices: a copy of the parameters
    /// as loaded, to detect later edits.
    std::optional<Parameters> revision_1;

    /// Records that the user set a parameter, so that it is never reset, even if it equals the automatic
    /// value.
    void mark_as_given(std::string_view name);

    /// Whether the recipe exports a window: a rectangular grid of terrain samples.
    [[nodiscard]] bool makes_window() const {
        return generator->makes_window && generator->makes_window(parameters);
    }
};

struct RecipeOptions {
    /// If not empty, replaces the preset that the recipe names. The recipe's own values still override it.
    std::string_view preset;
    std::span<const Generator> catalogue = generators();  ///< The generators that a recipe may name.
};

/// Parses a recipe. `file` names it in error messages, and input paths are relative to its folder. Any fault
/// in the text throws an Error of kind `bad_input` that gives the line and the fix.
Recipe parse_recipe(std::string_view text, const std::filesystem::path& file = "recipe",
                    const RecipeOptions& options = {});

Recipe load_recipe(const std::filesystem::path& file, const RecipeOptions& options = {});

/// The recipe as TOML, with every parameter exact, and paths relative to `folder`. An input is recorded only
/// by its path and hash; `save` also stores one that came from memory.
std::string recipe_text(const Recipe& recipe, const std::filesystem::path& folder = ".");

}  // namespace tafoni
