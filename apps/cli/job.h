// Builds the recipe (a generator and the values of its parameters) that a command's arguments describe. Its
// sources, from weakest to strongest, are the defaults, a preset, a recipe file and flags.
#pragma once

#include <tafoni/recipe/recipe.h>

#include "arguments.h"

#include <functional>
#include <string>
#include <vector>

namespace tafoni::cli {

/// A recipe that is ready to run.
struct Job {
    Recipe recipe;
    /// The file that an error about an invalid value should name. It is the recipe's file if every value came
    /// from there, and is otherwise empty.
    std::string file_to_blame;
    std::vector<std::string> remarks;  ///< Notes to show the user.
};

/// A flag for each of the generator's parameters, and then `others`.
std::vector<Option> options_of(const Generator& generator, std::span<const Option> others);

/// Applies the preset and then the flags to the generator's defaults. Operands (arguments without a flag)
/// name its main input file, or that input's tiles.
Job generator_job(const Generator& generator, const Arguments& arguments);

/// `recipe` was read from `file`. Its values override the preset's, and the flags override both.
Job recipe_job(Recipe recipe, const std::string& file, const Arguments& arguments);

/// The parsed command line of `view` or `bake`, whose first argument is a recipe file or a generator's name.
struct RecipeSource {
    const Generator* generator = nullptr;
    /// The recipe's file. Empty for a generator.
    std::string file;
    Arguments arguments;

    /// Reads the recipe's file again on each call.
    [[nodiscard]] Job job() const;
};

/// `options` are the command's own flags. If help is requested, calls `print_help` and returns nothing.
std::optional<RecipeSource> read_recipe_source(std::string_view command, CommandLine words,
                                               const std::vector<Option>& options,
                                               const std::function<void(std::vector<Option>)>& print_help);

}  // namespace tafoni::cli
