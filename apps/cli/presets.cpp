// `tafoni presets`: lists the built-in presets, which are named sets of a generator's parameters.
#include <tafoni/recipe/scatter_recipe.h>

#include "commands.h"
#include "common_options.h"
#include "help.h"
#include "reports.h"

#include <fmt/format.h>

namespace tafoni::cli {

void presets_command(CommandLine words) {
    const HelpPage page = {"presets",
                           "[GENERATOR]",
                           presets_summary,
                           {{"", "every preset, with a line on each"},
                            {"scatter", "those that --scatter takes"},
                            {"--json", "their names, by generator"}},
                           {json_option(), help_option()}};
    const Arguments arguments = parse_arguments(page.options, words);
    if (arguments.has("help")) return fmt::print("{}", help_text(page));
    arguments.limit_operands(1);

    PresetsReport report = {generators()};
    if (!arguments.operands.empty()) {
        const std::string& name = arguments.operands.front();
        // A span of one generator. Stone scattering is no generator, but has presets of its own.
        report.generators = {name == scatter_presets().name ? &scatter_presets() : &find_generator(name), 1};
    }
    fmt::print("{}", arguments.has("json") ? report_json(report) : report_text(report));
}

}  // namespace tafoni::cli
