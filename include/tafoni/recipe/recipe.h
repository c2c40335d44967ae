// Recipes: a generator and its parameters, as TOML text. docs/recipes.md describes the format.
#pragma once

#include <tafoni/recipe/catalogue.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni {

/// What `recipe_text` writes, and the newest that can be read. Raise it when a parameter is added.
inline constexpr int recipe_revision = 2;

/// A parameter that Tafoni chose, and then wrote into a saved recipe.
struct AutomaticChoice {
    std::string path;
    /// As it was chosen. Once the parameter holds anything else, it is the user's.
    std::string value;
    /// A fingerprint of what it was chosen for.
    std::string basis;
};

struct Recipe {
    const Generator* generator;
    /// Reading a recipe gives each input its path and hash. `read_inputs` decodes them.
    Parameters parameters;
    /// The file it was read from, if a person wrote that file. No output may replace it.
    std::filesystem::path hand_written_file;
    /// `choose_again` undoes those that no longer suit the parameters.
    std::vector<AutomaticChoice> choices;
    /// The parameters that `mark_as_given` was told of.
    std::vector<std::string> given;
    /// If it is a recipe of revision 1, which lists no choices: its parameters as they were read.
    std::optional<Parameters> revision_1;

    /// Makes a parameter the user's own, even if it was set to the very value that Tafoni had chosen.
    void mark_as_given(std::string_view name);

    [[nodiscard]] bool makes_window() const {
        return generator->makes_window && generator->makes_window(parameters);
    }
};

struct RecipeOptions {
    /// Stands in for the preset that the recipe names. The recipe's own values still override it.
    std::string_view preset;
    std::span<const Generator> catalogue = generators();
};

/// Messages call the text `file`, and inputs are found relative to it. Any fault in the text throws an Error
/// of kind `bad_input` that gives the line and the fix.
Recipe parse_recipe(std::string_view text, const std::filesystem::path& file = "recipe",
                    const RecipeOptions& options = {});

Recipe load_recipe(const std::filesystem::path& file, const RecipeOptions& options = {});

/// Every parameter, to the last bit, for a file that will lie in `folder`. An input is recorded by its path
/// and hash alone; `save` also stores one that came from memory.
std::string recipe_text(const Recipe& recipe, const std::filesystem::path& folder = ".");

}  // namespace tafoni
