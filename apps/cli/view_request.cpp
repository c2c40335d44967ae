#include "view_request.h"

#include "commands.h"
#include "common_options.h"
#include "core/fail.h"
#include "core/text.h"
#include "help.h"
#include "parameter_options.h"

namespace tafoni::cli {
namespace {

std::vector<Option> view_options() {
    std::vector<Option> options = parameter_options(Parameters(ViewParams{}));
    for (Option& option : options) {
        option.section = "Viewer";
        if (option.name == "record") option.placeholder = "DIR";
    }
    std::ranges::move(recipe_options(), std::back_inserter(options));
    options.push_back(help_option());
    return options;
}

void print_help(std::vector<Option> options) {
    fmt::print("{}",
               help_text({"view",
                          "RECIPE|GENERATOR",
                          view_summary,
                          {{"terrain --preset alps", "Fly over endless land"},
                           {"planet --seed 7", "Descend from orbit to the ground"},
                           {"out/recipe.toml", "A recipe, reloaded whenever its file changes"},
                           {"terrain --record flight/ --frames 60", "Pictures of a flight, with no display"}},
                          std::move(options)}));
}

ViewParams view_params_in(Arguments arguments) {
    // --set is the generator's.
    std::erase_if(arguments.options, [](const GivenOption& given) { return given.name == "set"; });
    Parameters parameters(ViewParams{});
    parameters.apply(settings_in(arguments, parameters));
    const auto& params = parameters.as<ViewParams>();
    if (params.record.empty() && (arguments.has("record") || arguments.has("frames")))
        fail(ErrorKind::bad_value, "The frames have no folder to go to. Name one, as in --record flight/.");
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
        describe(&P::pixel_error, {.name = "pixel-error",
                                   .help = "How far the ground's shape may be off; more is faster",
                                   .limits = {0.5, 64}}),
    }};
    return table;
}

std::optional<ViewRequest> read_view_request(Words words) {
    if (words.empty() || words.front().starts_with('-')) {
        if (std::ranges::count(words, "--help") + std::ranges::count(words, "-h") == 0)
            fail(ErrorKind::bad_value,
                 "view needs a recipe or a generator first, as in 'tafoni view terrain'.");
        print_help(view_options());
        return std::nullopt;
    }
    const std::string file = names_a_file(words.front()) ? words.front() : "";
    const Generator& generator = file.empty() ? find_generator(words.front()) : *load_recipe(file).generator;
    const Arguments arguments = parse_arguments(options_of(generator, view_options()), words.subspan(1));
    if (arguments.has("help")) {
        print_help(options_of(generator, view_options()));
        return std::nullopt;
    }
    if (!file.empty()) arguments.limit_operands(0);
    const auto read_job = [&generator, file, arguments] {
        return file.empty() ? generator_job(generator, arguments)
                            : recipe_job(load_recipe(file), file, arguments);
    };
    return ViewRequest{read_job, file, view_params_in(arguments), context_from(arguments),
                       arguments.has("quiet")};
}

}  // namespace tafoni::cli
