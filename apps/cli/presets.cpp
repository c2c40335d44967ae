#include "commands.h"
#include "common_options.h"
#include "help.h"
#include "reports.h"

#include <fmt/core.h>

namespace tafoni::cli {

void presets_command(Words words) {
    const HelpPage page = {
        "presets",
        "[GENERATOR]",
        presets_summary,
        {{"", "Every preset, with a line on each"}, {"--json", "Their names, by generator"}},
        {json_option(), help_option()}};
    const Arguments arguments = parse_arguments(page.options, words);
    if (arguments.has("help")) return fmt::print("{}", help_text(page));
    arguments.limit_operands(1);

    PresetsReport report = {generators()};
    if (!arguments.operands.empty()) report.generators = {&find_generator(arguments.operands.front()), 1};
    fmt::print("{}", arguments.has("json") ? report_json(report) : report_text(report));
}

}  // namespace tafoni::cli
