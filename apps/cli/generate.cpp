// The commands that run a generator: its own, and `make`.
#include <tafoni/recipe/presets.h>

#include "commands.h"
#include "common_options.h"
#include "core/fail.h"
#include "core/text.h"
#include "help.h"
#include "parameter_options.h"
#include "run.h"

#include <algorithm>
#include <cctype>

namespace tafoni::cli {
namespace {

std::vector<Option> options_of(const Generator& generator) {
    std::vector<Option> options = parameter_options(generator.defaults);
    const std::vector<Option> common = run_options();
    options.insert(options.end(), common.begin(), common.end());
    return options;
}

/// Enough to find the recipe among the words, before its generator is known.
std::vector<Option> options_of_any_generator() {
    std::vector<Option> options;
    for (const Generator& generator : generators()) {
        for (const Option& option : options_of(generator)) {
            const auto same_name = [&](const Option& known) { return known.name == option.name; };
            if (std::none_of(options.begin(), options.end(), same_name)) options.push_back(option);
        }
    }
    return options;
}

std::string operand_name(std::string_view main_input) {
    std::string name(main_input);
    for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
    return name.empty() ? "" : "[" + name + "]";
}

std::string generator_help(const Generator& generator) {
    std::vector<Row> layers;
    for (const LayerInfo& layer : generator.layers) {
        const std::string usual = layer.usual_file.empty() ? "" : fmt::format(" (DIR/{})", layer.usual_file);
        layers.push_back({std::string(layer.name), std::string(layer.help) + usual});
    }
    layers.push_back({"recipe", "Every parameter, for 'tafoni make' (DIR/recipe.toml)"});
    const HelpPage page = {generator.name, operand_name(generator.main_input), generator.summary,
                           generator.examples, options_of(generator)};
    return fmt::format("{}\nLayers:\n{}\nLengths are in metres unless they carry a unit: 4km, 50cm, 300ft.\n",
                       help_text(page), rows_text(layers));
}

std::string make_help() {
    return help_text({"make",
                      "RECIPE",
                      make_summary,
                      {{"out/recipe.toml -o again/", "The same files again"},
                       {"out/recipe.toml --spacing 8 -o closer/", "The same, but for one flag"},
                       {"out/recipe.toml --help", "The flags of the recipe's generator"}},
                      run_options()});
}

/// Stops two slips: an unset shell variable, which would mean no input, and a recipe in an input's place.
void check_operand(const std::string& operand) {
    if (operand.empty())
        fail(ErrorKind::bad_value, "The input's name is empty. Name a file, or leave it out.");
    if (!lower_case(operand).ends_with(".toml")) return;
    fail(ErrorKind::bad_value, "{0} is a recipe. Run it with 'tafoni make {0}'.", operand);
}

bool same_values(const Parameters& a, const Parameters& b) {
    const std::vector<Entry> ours = a.entries();
    const std::vector<Entry> theirs = b.entries();
    return std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                      [](const Entry& one, const Entry& other) { return one.value == other.value; });
}

/// Slips the preset under the recipe's own values.
void put_preset_under(Job& job, const std::string& file, const std::string& preset) {
    Recipe recipe = load_recipe(file, {.preset = preset});
    if (same_values(recipe.parameters, job.recipe.parameters)) {
        job.remarks.push_back(
            fmt::format("--preset {} changes nothing, since the recipe overrides it.", preset));
    }
    job.recipe = std::move(recipe);
}

}  // namespace

void generator_command(const Generator& generator, Words words) {
    const Arguments arguments = parse_arguments(options_of(generator), words);
    if (arguments.has("help")) return fmt::print("{}", generator_help(generator));
    const bool takes_file = !generator.main_input.empty() && !arguments.has(generator.main_input);
    arguments.limit_operands(takes_file ? 1 : 0);

    std::vector<Setting> settings = settings_in(arguments, generator.defaults);
    for (const std::string& operand : arguments.operands) {
        check_operand(operand);
        settings.push_back({std::string(generator.main_input), operand});
    }
    const std::optional<std::string> preset = arguments.last("preset");
    Job job = {{&generator, preset ? preset_parameters(generator, *preset) : generator.defaults}};
    job.recipe.parameters.apply(settings);
    run(std::move(job), arguments);
}

void make_command(Words words) {
    const Arguments outline = parse_arguments(options_of_any_generator(), words);
    outline.limit_operands(1);
    if (outline.operands.empty()) {
        if (outline.has("help")) return fmt::print("{}", make_help());
        fail(ErrorKind::bad_value, "make needs a recipe, as in 'tafoni make out/recipe.toml'.");
    }
    const std::string& file = outline.operands.front();
    Job job = {load_recipe(file)};
    const Generator& generator = *job.recipe.generator;
    const Arguments arguments = parse_arguments(options_of(generator), words);
    if (arguments.has("help")) return fmt::print("{}", generator_help(generator));

    if (const auto preset = arguments.last("preset")) put_preset_under(job, file, *preset);
    const std::vector<Setting> settings = settings_in(arguments, generator.defaults);
    job.recipe.parameters.apply(settings);
    if (settings.empty()) job.sole_source = file;
    run(std::move(job), arguments);
}

}  // namespace tafoni::cli
