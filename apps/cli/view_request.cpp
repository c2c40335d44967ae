#include "view_request.h"

#include "commands.h"
#include "common_options.h"
#include "core/describe.h"
#include "core/fail.h"
#include "help.h"
#include "parameter_options.h"

namespace tafoni::cli {
namespace {

std::vector<Option> view_options() {
    std::vector<Option> options = parameter_options(Parameters(ViewParams{}));
    for (Option& option : options) {
        option.section = "Viewer";
        if (option.name == "record") option.placeholder = "DIR";
        if (option.name == "route") option.placeholder = "FILE";
    }
    std::ranges::move(recipe_options(), std::back_inserter(options));
    options.push_back(help_option());
    return options;
}

void print_view_help(std::vector<Option> options) {
    fmt::print("{}",
               help_text({"view",
                          "RECIPE|GENERATOR",
                          view_summary,
                          {{"terrain --preset alps", "fly over endless land"},
                           {"terrain --preset hills --walk", "walk through it"},
                           {"planet --seed 7", "descend from orbit to the ground"},
                           {"out/recipe.toml", "a recipe, reloaded whenever its file changes"},
                           {"terrain --record flight/ --frames 60", "pictures of a flight, with no display"}},
                          std::move(options)}));
}

ViewParams view_params_in(const Arguments& arguments) {
    auto params = command_options<ViewParams>(arguments);
    if (params.record.empty() && (arguments.has("record") || arguments.has("frames")))
        fail(ErrorKind::bad_value, "The frames have no folder to go to. Name one, as in --record flight/.");
    if (params.orbit && (params.walk || !params.route.empty()))
        fail(ErrorKind::bad_value, "--orbit goes with neither --walk nor --route. Give one of them.");
    return params;
}

}  // namespace

const Schema& ViewParams::schema() {
    using P = ViewParams;
    static const Schema table = {{
        describe(&P::window,
                 {.name = "window", .help = "Pixels of the window or the frames", .limits = {16, 8192}}),
        describe(&P::record,
                 {.name = "record",
                  .help = "Fly the automatic path with no display, and write frame_0000.png onwards"}),
        describe(&P::frames,
                 {.name = "frames", .help = "How many to record, at 30 a second", .limits = {1, 1e6}}),
        describe(&P::speed,
                 {.name = "speed",
                  .help = "Of the automatic path, in metres a second; of a descent, as it passes 1 km",
                  .limits = {0, 1e6}}),
        describe(&P::walk, {.name = "walk", .help = "Walk on the ground, at standing height"}),
        describe(&P::orbit, {.name = "orbit", .help = "Circle the exported window, or the whole planet"}),
        describe(&P::route, {.name = "route", .help = "Follow the line in a CSV or GIS file"}),
        describe(&P::quality, {.name = "quality",
                               .help = "From software rendering to a large graphics card",
                               .choices = {"low", "medium", "high", "ultra"}}),
        describe(&P::pixel_error, {.name = "pixel-error",
                                   .help = "How far the ground's shape may be off; more is faster",
                                   .limits = {0.5, 64}}),
    }};
    return table;
}

std::optional<ViewRequest> read_view_request(CommandLine words) {
    const std::optional<RecipeSource> source =
        read_recipe_source("view", words, view_options(), print_view_help);
    if (!source) return std::nullopt;
    const Arguments& arguments = source->arguments;
    return ViewRequest{std::bind_front(&RecipeSource::job, *source), source->file, view_params_in(arguments),
                       context_from(arguments), arguments.has("quiet")};
}

}  // namespace tafoni::cli
