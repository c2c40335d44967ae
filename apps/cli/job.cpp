#include "job.h"

#include <tafoni/asset/world_map.h>
#include <tafoni/recipe/presets.h>

#include "core/fail.h"
#include "core/parameter_tools.h"
#include "core/text.h"
#include "parameter_options.h"
#include "platform/utf8.h"

#include <algorithm>
#include <cassert>

namespace tafoni::cli {
namespace {

/// Rejects two likely mistakes in an input file's name: an empty one, as from an unset shell variable, and a
/// recipe, which is run with `tafoni make`.
void check_operand(const std::string& operand) {
    if (operand.empty())
        fail(ErrorKind::bad_value, "The input's name is empty. Name a file, or leave it out.");
    if (!lower_case(operand).ends_with(".toml")) return;
    fail(ErrorKind::bad_value, "{0} is a recipe. Run it with 'tafoni make {0}'.", operand);
}

/// Whether the input is elevation, which may come as several neighbouring files.
bool accepts_several_files(Parameters parameters, std::string_view input) {
    return parameters.find<ElevationInput>(input) || parameters.find<WorldMapInput>(input);
}

/// Reloads the recipe with the preset as its base, so that the recipe's own values override the preset's.
void apply_preset_as_base(Job& job, const std::string& file, const std::string& preset) {
    Recipe recipe = load_recipe(path_from_utf8(file), {.preset = preset});
    if (same_values(recipe.parameters, job.recipe.parameters)) {
        job.remarks.push_back(
            fmt::format("--preset {} changes nothing, since the recipe overrides it.", preset));
    }
    job.recipe = std::move(recipe);
}

}  // namespace

std::vector<Option> options_of(const Generator& generator, std::span<const Option> others) {
    std::vector<Option> options = parameter_options(generator.defaults);
    options.insert(options.end(), others.begin(), others.end());
    return options;
}

Job generator_job(const Generator& generator, const Arguments& arguments) {
    const bool takes_file = !generator.main_input.empty() && !arguments.has(generator.main_input);
    if (!takes_file) arguments.limit_operands(0);
    if (takes_file && !accepts_several_files(generator.defaults, generator.main_input))
        arguments.limit_operands(1);

    std::vector<Setting> settings = settings_in(arguments, generator.defaults);
    const std::vector<std::string>& files = arguments.operands;
    std::ranges::for_each(files, check_operand);
    // Extra operands should be tiles of a DEM. If one is not an existing file, the user probably meant an
    // output and forgot -o, so report it as unexpected.
    for (std::size_t i = 1; i < files.size(); ++i) {
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(path_from_utf8(files[i]), ignored)) arguments.limit_operands(i);
    }
    if (!files.empty()) settings.push_back({std::string(generator.main_input), files.front()});
    const std::optional<std::string> preset = arguments.last("preset");
    Job job = {{&generator, preset ? preset_parameters(generator, *preset) : generator.defaults}};
    job.recipe.parameters.apply(settings);
    if (files.size() > 1)
        job.recipe.parameters.input_file(generator.main_input).more_paths = {files.begin() + 1, files.end()};
    return job;
}

Job recipe_job(Recipe recipe, const std::string& file, const Arguments& arguments) {
    Job job = {std::move(recipe)};
    if (const auto preset = arguments.last("preset")) apply_preset_as_base(job, file, *preset);
    const std::vector<Setting> settings = settings_in(arguments, job.recipe.generator->defaults);
    job.recipe.parameters.apply(settings);
    for (const Setting& setting : settings) job.recipe.mark_as_given(setting.path);
    if (settings.empty()) job.file_to_blame = file;
    return job;
}

Job RecipeSource::job() const {
    assert(generator != nullptr);
    return file.empty() ? generator_job(*generator, arguments)
                        : recipe_job(load_recipe(path_from_utf8(file)), file, arguments);
}

std::optional<RecipeSource> read_recipe_source(std::string_view command, CommandLine words,
                                               const std::vector<Option>& options,
                                               const std::function<void(std::vector<Option>)>& print_help) {
    if (words.empty() || words.front().starts_with('-')) {
        if (std::ranges::count(words, "--help") + std::ranges::count(words, "-h") == 0)
            fail(ErrorKind::bad_value, "{0} needs a recipe or a generator first, as in 'tafoni {0} terrain'.",
                 command);
        print_help(options);
        return std::nullopt;
    }
    const std::string file = names_a_file(words.front()) ? words.front() : "";
    const Generator& generator =
        file.empty() ? find_generator(words.front()) : *load_recipe(path_from_utf8(file)).generator;
    const Arguments arguments = parse_arguments(options_of(generator, options), words.subspan(1));
    if (arguments.has("help")) {
        print_help(options_of(generator, options));
        return std::nullopt;
    }
    if (!file.empty()) arguments.limit_operands(0);
    return RecipeSource{&generator, file, arguments};
}

}  // namespace tafoni::cli
