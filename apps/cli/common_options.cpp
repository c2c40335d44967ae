#include "common_options.h"

#include <tafoni/output/target.h>

#include "core/resources.h"
#include "core/text.h"
#include "output/seed_list.h"
#include "parameter_options.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni::cli {

Option help_option() {
    return {.name = "help", .help = "Show this help", .letter = 'h'};
}

Option json_option() {
    return {.name = "json", .help = "Print the report as JSON"};
}

std::vector<Option> recipe_options() {
    const std::string budget = bytes_text(static_cast<double>(Context{nullptr}.memory_budget));
    return {
        {"preset", "NAME", "Start from a preset; 'tafoni presets' lists them"},
        {"set", "PATH=VALUE", "Set any parameter by its path in a recipe; repeatable"},
        {"threads", "N", "The most threads to use (default: one a core)"},
        {"memory", "SIZE", fmt::format("Memory that the work may hold, such as 500MB (default {})", budget)},
        {.name = "quiet", .help = "No progress, notes or summary", .letter = 'q'},
    };
}

std::vector<Option> run_options() {
    std::vector<Option> options = {
        {.name = "output",
         .placeholder = "[LAYER=]PATH",
         .help =
             "A file, whose extension picks the format, or DIR/ for the default set; repeatable (default: a "
             "new folder)",
         .letter = 'o'},
        {.name = "force",
         .help = "Let -o replace files that Tafoni did not write, or that were changed since"},
        {"seeds", "FIRST..LAST|A,B",
         fmt::format("Write a contact sheet of up to {} seeds, such as 1..12 or 3,7,driftwood. -o names the "
                     "picture and its layer (default: preview, in a new file)",
                     max_sheet_seeds)}};
    // The flags for exporting to an engine, listed under the default heading.
    for (Option& option : parameter_options(Parameters(Target{})))
        options.emplace_back(std::move(option)).section = Option{}.section;
    std::ranges::move(recipe_options(), std::back_inserter(options));
    options.insert(options.end(), {json_option(), help_option()});
    return options;
}

Context context_from(const Arguments& arguments) {
    Context context = {make_executor(parse_threads(arguments.last("threads").value_or("0"), "--threads"))};
    if (const auto memory = arguments.last("memory"))
        context.memory_budget = parse_memory(*memory, "--memory");
    return context;
}

}  // namespace tafoni::cli
