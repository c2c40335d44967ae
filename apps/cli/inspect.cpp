#include <tafoni/io/file_hash.h>
#include <tafoni/output/inputs.h>

#include "commands.h"
#include "common_options.h"
#include "core/fail.h"
#include "core/text.h"
#include "help.h"
#include "parameter_options.h"
#include "reports.h"

#include <algorithm>

namespace tafoni::cli {
namespace {

HelpPage inspect_page() {
    std::vector<Option> options = parameter_options(Parameters(ElevationOptions{}));
    options.insert(options.end(), {json_option(), help_option()});
    return {"inspect",
            "FILE",
            inspect_summary,
            {{"valley.tif", "The size, spacing and heights of an elevation file"},
             {"sketch.png --cell 30 --input-range -100..900", "The same, for a file that leaves them unsaid"},
             {"island.toml", "A recipe with its preset and defaults written out"}},
            options};
}

ElevationReport inspect_elevation(const std::string& file, const std::vector<Setting>& settings) {
    Parameters options(ElevationOptions{});
    options.apply(settings);
    Elevation elevation = read_elevation(file, options.as<ElevationOptions>());
    const auto [low, high] =
        std::minmax_element(elevation.field.heights.begin(), elevation.field.heights.end());
    const Range heights = {*low, *high};
    return {file, std::move(elevation), heights, file_hash(file)};
}

RecipeReport inspect_recipe(const std::string& file) {
    RecipeReport report = {file, load_recipe(file)};
    read_inputs(report.recipe.parameters,
                [&](const std::string& remark) { report.remarks.push_back(remark); });
    return report;
}

}  // namespace

void inspect_command(Words words) {
    const HelpPage page = inspect_page();
    const Arguments arguments = parse_arguments(page.options, words);
    if (arguments.has("help")) return fmt::print("{}", help_text(page));
    arguments.limit_operands(1);
    if (arguments.operands.empty()) {
        fail(ErrorKind::bad_value, "inspect needs a file, as in 'tafoni inspect valley.tif'.");
    }
    const auto print = [&](const auto& report) {
        fmt::print("{}", arguments.has("json") ? report_json(report) : report_text(report));
    };

    const std::string& file = arguments.operands.front();
    const std::vector<Setting> settings = settings_in(arguments, Parameters(ElevationOptions{}));
    if (!lower_case(file).ends_with(".toml")) return print(inspect_elevation(file, settings));
    if (!settings.empty()) {
        fail(ErrorKind::bad_value, "{} is a recipe, which holds its own reading options. Leave them out.",
             file);
    }
    print(inspect_recipe(file));
}

}  // namespace tafoni::cli
