// `tafoni inspect`: reports how a file is read. It may be a DEM, a figure (a 2D outline or a closed mesh) or
// a recipe (a saved file of a generator's parameters).
#include <tafoni/io/figures.h>
#include <tafoni/output/inputs.h>

#include "commands.h"
#include "common_options.h"
#include "core/fail.h"
#include "core/text.h"
#include "geometry/meshes.h"
#include "geometry/outlines.h"
#include "help.h"
#include "io/file_hash.h"
#include "io/formats.h"
#include "parameter_options.h"
#include "platform/utf8.h"
#include "reports.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

namespace tafoni::cli {
namespace {

HelpPage inspect_page() {
    std::vector<Option> options = parameter_options(Parameters(ElevationOptions{}));
    // Add --ink, which says what part of an image is the figure.
    options.push_back(parameter_options(Parameters(FigureOptions{})).front());
    options.insert(options.end(), {json_option(), help_option()});
    return {"inspect",
            "FILE...",
            inspect_summary,
            {{"valley.tif", "the size, spacing and heights of an elevation file"},
             {"west.tif east.tif", "the same, for neighbouring tiles as one"},
             {"sketch.png --cell 30 --input-range -100..900", "the same, for a file that leaves them unsaid"},
             {"leaf.svg", "the outline or closed mesh that fill would find; for a PNG, add --ink auto"},
             {"island.toml", "a recipe with its preset and defaults written out"}},
            options};
}

ElevationReport inspect_elevation(const std::vector<std::string>& files,
                                  const std::vector<Setting>& settings) {
    Parameters options(ElevationOptions{});
    options.apply(settings);
    std::vector<std::filesystem::path> paths(files.size());
    std::ranges::transform(files, paths.begin(), path_from_utf8);
    Elevation elevation = read_elevation_tiles(paths, options.as<ElevationOptions>());
    const auto& [grid, place] = elevation.field;
    const auto [low, high] = std::minmax_element(grid.begin(), grid.end());
    const Range heights = {*low, *high};
    const auto [row, column] = std::div(high - grid.begin(), std::ptrdiff_t{grid.width()});
    // In metres east and south of the north-west sample.
    const glm::dvec2 summit = glm::dvec2(column, row) * place.spacing;
    return {fmt::format("{}", fmt::join(files, ", ")), std::move(elevation), heights, summit,
            input_hash(paths)};
}

/// The named values to report. A loop of negative area is a hole.
std::vector<Fact> facts_of(const Outline& outline) {
    const auto holes =
        std::ranges::count_if(outline.loops, [](const Loop& loop) { return signed_area(loop) < 0; });
    const Rectangle bounds = bounds_of(outline.loops);
    return {{"parts", std::ssize(outline.loops) - holes},
            {"holes", holes},
            {"size", std::vector{bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y}},
            {"area", area_of(outline.loops)}};
}

std::vector<Fact> facts_of(const Mesh& mesh) {
    const glm::dvec3 size = bounds_of(mesh).size();
    return {{"parts", std::ssize(first_vertices_of_parts(mesh))},
            {"triangles", std::ssize(mesh.triangles)},
            {"size", std::vector{size.x, size.y, size.z}},
            {"volume", signed_volume(mesh)}};
}

FigureReport inspect_figure(const std::string& file, const std::vector<Setting>& settings) {
    Parameters options(FigureOptions{});
    options.apply(settings);
    const Reading<Figure> reading = read_figure(path_from_utf8(file), options.as<FigureOptions>());
    std::vector<Fact> facts = std::visit([](const auto& figure) { return facts_of(figure); }, reading.value);
    facts.insert(facts.begin(), {"format", reading.format});
    facts.push_back({"hash", input_hash(std::array{path_from_utf8(file)})});
    return {file, std::move(facts), reading.notes};
}

RecipeReport inspect_recipe(const std::string& file) {
    RecipeReport report = {path_from_utf8(file), load_recipe(path_from_utf8(file))};
    // This command has no --memory flag with which to raise a budget.
    const Context unbounded = {.memory_budget = std::numeric_limits<std::size_t>::max()};
    read_inputs(
        report.recipe.parameters, [&](const std::string& remark) { report.remarks.push_back(remark); },
        unbounded);
    return report;
}

}  // namespace

void inspect_command(CommandLine words) {
    const HelpPage page = inspect_page();
    const Arguments arguments = parse_arguments(page.options, words);
    if (arguments.has("help")) return fmt::print("{}", help_text(page));
    if (arguments.operands.empty()) {
        fail(ErrorKind::bad_value, "inspect needs a file, as in 'tafoni inspect valley.tif'.");
    }
    const auto print = [&](const auto& report) {
        fmt::print("{}", arguments.has("json") ? report_json(report) : report_text(report));
    };

    const std::string& file = arguments.operands.front();
    const std::vector<Setting> elevation_settings = settings_in(arguments, Parameters(ElevationOptions{}));
    const std::vector<Setting> figure_settings = settings_in(arguments, Parameters(FigureOptions{}));
    const std::string name = lower_case(file);
    if (!name.ends_with(".toml")) {
        // A PNG may hold either heights or a 2D shape. It is read as heights unless a figure option is given.
        const bool is_figure = !figure_settings.empty() ||
                               (has_figure_extension(path_from_utf8(file)) && !name.ends_with(".png"));
        if (is_figure && !elevation_settings.empty())
            fail(ErrorKind::bad_value,
                 "--cell, --input-range and their like are for elevation, not figures. Leave them out.");
        if (is_figure) arguments.limit_operands(1);
        return is_figure ? print(inspect_figure(file, figure_settings))
                         : print(inspect_elevation(arguments.operands, elevation_settings));
    }
    arguments.limit_operands(1);
    if (!elevation_settings.empty() || !figure_settings.empty()) {
        fail(ErrorKind::bad_value, "{} is a recipe, which holds its own reading options. Leave them out.",
             file);
    }
    print(inspect_recipe(file));
}

}  // namespace tafoni::cli
