// The commands that run a generator: `tafoni GENERATOR`, which starts from its defaults, and `tafoni make`,
// which starts from a recipe (a saved file of its parameters).
#include "commands.h"
#include "common_options.h"
#include "core/fail.h"
#include "help.h"
#include "platform/utf8.h"
#include "run.h"

#include <algorithm>
#include <cctype>

namespace tafoni::cli {
namespace {

/// The flags of all generators together, for finding the recipe among the arguments before its generator is
/// known.
std::vector<Option> options_of_any_generator() {
    std::vector<Option> options;
    for (const Generator& generator : generators()) {
        for (const Option& option : options_of(generator, run_options())) {
            const auto same_name = [&](const Option& known) { return known.name == option.name; };
            if (std::none_of(options.begin(), options.end(), same_name)) options.push_back(option);
        }
    }
    return options;
}

/// The usage line's placeholder for the input file that needs no flag, such as "[ELEVATION]".
std::string operand_name(std::string_view main_input) {
    std::string name(main_input);
    for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
    return name.empty() ? "" : "[" + name + "]";
}

/// A generator's help page, followed by its layers: the named outputs that -o can ask for.
std::string generator_help(const Generator& generator) {
    std::vector<HelpRow> layers;
    for (const LayerInfo& layer : generator.layers) {
        const std::string default_path =
            layer.usual_file.empty() ? "" : fmt::format(" (DIR/{})", layer.usual_file);
        layers.push_back({std::string(layer.name), std::string(layer.help) + default_path});
    }
    layers.push_back({"recipe", "Every parameter, for 'tafoni make' (DIR/recipe.toml)"});
    layers.push_back({"import", "With --target: what to type into the engine (DIR/IMPORT.txt)"});
    const HelpPage page = {generator.name, operand_name(generator.main_input), generator.summary,
                           generator.examples, options_of(generator, run_options())};
    return fmt::format("{}\nLayers:\n{}\nLengths are in metres unless they carry a unit: 4km, 50cm, 300ft.\n",
                       help_text(page), rows_text(layers));
}

std::string make_help() {
    return help_text({"make",
                      "RECIPE",
                      make_summary,
                      {{"out/recipe.toml -o again/", "the same files again; give any --target again too"},
                       {"out/recipe.toml --spacing 8 -o closer/", "the same, but for one flag"},
                       {"out/recipe.toml --help", "the flags of the recipe's generator"}},
                      run_options()});
}

}  // namespace

void generator_command(const Generator& generator, CommandLine words) {
    const Arguments arguments = parse_arguments(options_of(generator, run_options()), words);
    if (arguments.has("help")) return fmt::print("{}", generator_help(generator));
    run(generator_job(generator, arguments), arguments);
}

void make_command(CommandLine words) {
    // Parse twice: first to find the recipe, and then with only the flags of its generator.
    const Arguments first_pass = parse_arguments(options_of_any_generator(), words);
    first_pass.limit_operands(1);
    if (first_pass.operands.empty()) {
        if (first_pass.has("help")) return fmt::print("{}", make_help());
        fail(ErrorKind::bad_value, "make needs a recipe, as in 'tafoni make out/recipe.toml'.");
    }
    const std::string& file = first_pass.operands.front();
    Recipe recipe = load_recipe(path_from_utf8(file));
    const Generator& generator = *recipe.generator;
    const Arguments arguments = parse_arguments(options_of(generator, run_options()), words);
    if (arguments.has("help")) return fmt::print("{}", generator_help(generator));
    run(recipe_job(std::move(recipe), file, arguments), arguments);
}

}  // namespace tafoni::cli
