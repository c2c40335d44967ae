// From a command's arguments to the recipe that they mean.
#pragma once

#include <tafoni/recipe/recipe.h>

#include "arguments.h"

#include <functional>
#include <string>
#include <vector>

namespace tafoni::cli {

struct Job {
    Recipe recipe;
    /// Where the recipe came from, if it is all that the job was told. It is then to blame for a wrong value.
    std::string sole_source;
    std::vector<std::string> remarks;
};

/// A flag for each of the generator's parameters, and then `others`.
std::vector<Option> options_of(const Generator& generator, std::span<const Option> others);

/// The generator's defaults under the preset and the flags. An operand is its main input.
Job generator_job(const Generator& generator, const Arguments& arguments);

/// `recipe`, which was read from `file`, over the preset and under the flags.
Job recipe_job(Recipe recipe, const std::string& file, const Arguments& arguments);

/// What a command such as `view` is about: a recipe or a generator, and the flags that follow it.
struct Subject {
    const Generator* generator = nullptr;
    /// The recipe, if there is one.
    std::string file;
    Arguments arguments;

    /// Reads the recipe anew.
    [[nodiscard]] Job job() const;
};

/// `options` are the command's own. If the words ask for help, calls `print_help` and gives nothing.
std::optional<Subject> read_subject(std::string_view command, Words words, const std::vector<Option>& options,
                                    const std::function<void(std::vector<Option>)>& print_help);

}  // namespace tafoni::cli
