// `tafoni bake`: writes a terrain or a planet to a folder as a pyramid of tiles. It starts from a recipe (a
// saved file of parameters) or from a generator's name. A shard is one of several parts of the pyramid, so
// that separate processes can share the work.
#include <tafoni/output/bake.h>
#include <tafoni/output/choices.h>
#include <tafoni/output/inputs.h>

#include "commands.h"
#include "common_options.h"
#include "core/fail.h"
#include "core/text.h"
#include "help.h"
#include "job.h"
#include "monitor.h"
#include "output/names.h"
#include "parameter_options.h"
#include "platform/utf8.h"
#include "reports.h"

namespace tafoni::cli {
namespace {

std::vector<Option> bake_options() {
    std::vector<Option> options = {{.name = "output",
                                    .placeholder = "DIR/",
                                    .help = "A new folder, or one to go on with",
                                    .letter = 'o'}};
    std::ranges::move(parameter_options(Parameters(BakeOptions{})), std::back_inserter(options));
    options.push_back({"shard", "I/N", "Only the I-th of N runs of neighbouring tiles, from 0"});
    options.push_back({.name = "dry-run", .help = "Say how many tiles and bytes, and write nothing"});
    for (Option& option : options) option.section = "Baking";
    std::ranges::move(recipe_options(), std::back_inserter(options));
    options.insert(options.end(), {json_option(), help_option()});
    return options;
}

void print_bake_help(std::vector<Option> options) {
    fmt::print("{}",
               help_text({"bake",
                          "RECIPE|GENERATOR",
                          bake_summary,
                          {{"planet --seed 7 --levels 0..3 -o globe/", "a planet for Cesium"},
                           {"out/recipe.toml --format tif -o heights/", "a recipe's window, as GeoTIFF"},
                           {"out/recipe.toml --shard 3/16 -o tiles/", "one job of an array of 16"}},
                          std::move(options)}));
}

void run_bake(Job job, const Arguments& arguments) {
    const auto options = command_options<BakeOptions>(arguments);
    const Shard shard = parse_shard(arguments.last("shard").value_or("0/1"));
    const std::optional<std::string> folder = arguments.last("output");
    if (!folder) fail(ErrorKind::bad_value, "The tiles have no folder to go to. Name one, as in -o tiles/.");

    ConsoleMonitor monitor(arguments);
    for (const std::string& text : job.remarks) monitor.remark()(text);
    read_inputs(job.recipe.parameters, monitor.remark(), monitor.context());
    // Reset to "auto" any saved automatic values that no longer suit the parameters.
    choose_again(job.recipe, monitor.remark(), monitor.context());
    const Bake bake(job.recipe, path_from_utf8(*folder), options, monitor.context(), monitor.remark());
    TilesReport report = {*folder, bake.plan(shard)};
    const bool prints_text = !arguments.has("quiet") && !arguments.has("json");
    if (prints_text) monitor.print(plan_text(report.plan));
    if (!arguments.has("dry-run")) report.done = bake.run(shard);
    report.remarks = monitor.remarks();
    report.seconds = monitor.seconds();
    if (prints_text || arguments.has("json"))
        monitor.print(prints_text ? report_text(report) : report_json(report));
}

}  // namespace

void bake_command(CommandLine words) {
    const std::optional<RecipeSource> source =
        read_recipe_source("bake", words, bake_options(), print_bake_help);
    if (source) run_bake(source->job(), source->arguments);
}

}  // namespace tafoni::cli
