#include "recipe/terrain_entry.h"

#include <tafoni/recipe/terrain_recipe.h>
#include <tafoni/terrain/layers.h>

#include "core/work.h"
#include "recipe/window_layers.h"

#include <fmt/core.h>

#include <algorithm>

namespace tafoni {
namespace {

/// Enough to tell whether a window holds land and sea.
constexpr std::size_t glimpse_samples = std::size_t{33} * 33;
/// What eroded terrain takes in its smallest blocks.
constexpr double least_eroded_bytes = 50 << 20;
constexpr double least_thread_bytes = 12 << 20;
constexpr double far_above_sea = 300;

bool misses(const Window& window, const Heightfield& input) {
    const glm::dvec2 last = window.origin + glm::dvec2(window.width - 1, window.height - 1) * window.spacing;
    return last.x < 0 || last.y < 0 || window.origin.x > (input.heights.width() - 1) * input.place.spacing ||
           window.origin.y > (input.heights.height() - 1) * input.place.spacing;
}

std::vector<std::string> remarks_on(const Terrain& terrain, const Window& window, const Context& context) {
    const TerrainParams& params = terrain.params();
    const Heightfield* input = params.elevation.value.get();
    std::vector<std::string> remarks;
    if (input && misses(window, *input)) {
        remarks.emplace_back(
            "The window misses the input, whose north-west node is at 0,0. Give --origin auto to see it.");
    }
    if (!input && (params.outside == Outside::sea || params.elevation.options.cell)) {
        remarks.emplace_back("There is no input, so --outside and --cell change nothing.");
    }
    const Grid<float> glimpse = terrain.heights(coarsened(window, glimpse_samples), context).heights;
    const auto [low, high] = std::ranges::minmax(glimpse);
    if (high < params.sea_level) {
        remarks.emplace_back("The window seems to be all sea. Give --origin auto, or a lower --sea-level.");
    } else if (input && params.outside == Outside::sea && low > params.sea_level + far_above_sea) {
        remarks.push_back(
            fmt::format("The sea lies far below this window, and so far away. Try --sea-level {:.0f}.", low));
    }
    return remarks;
}

Product make_terrain(const Parameters& parameters, const Context& context) {
    const auto& recipe = parameters.as<TerrainRecipe>();
    if (recipe.world.method == TerrainMethod::eroded) {
        const int threads = context.executor->concurrency();
        require_memory(context, least_eroded_bytes + threads * least_thread_bytes,
                       fmt::format("Eroded terrain with --threads {}", threads));
    }
    const double input_bytes = Terrain::bytes_for(recipe.world);
    require_memory(context, input_bytes, "Draining this input, which --method fractal would not do,");
    const Terrain terrain(recipe.world, (context.memory_budget - static_cast<std::size_t>(input_bytes)) / 3);
    const Window window = terrain.choose_window(recipe.window);
    const RasterSource<float> heights =
        with_range(height_raster(terrain, window), recipe.window.output_range);
    const auto settled = [world = recipe.world, window, heights](const Context& measuring) {
        return Parameters(TerrainRecipe{world,
                                        {.samples = Extent<int>{window.width, window.height},
                                         .spacing = window.spacing,
                                         .origin = window.origin,
                                         .output_range = value_range(heights, measuring)}});
    };
    const auto outcome = [window](const Context& /*context*/) { return Outcome{window_facts(window)}; };
    const auto land = [terrain, window] {
        const glm::dvec2 middle =
            window.origin + glm::dvec2(window.width - 1, window.height - 1) * (window.spacing / 2);
        return Land{std::make_shared<Terrain>(terrain), {middle.x, 0, middle.y}};
    };
    return {window_layers(terrain, window, heights), outcome, settled, remarks_on(terrain, window, context),
            land};
}

}  // namespace

Generator terrain_entry() {
    return {
        .name = "terrain",
        .summary = "A window of an endless landscape",
        .examples = {{"-o out/", "a scenic place, from the seed alone"},
                     {"survey.tif --spacing 10 -o out/", "a real survey, refined to 10 m"},
                     {"sketch.png --cell 2km --input-range -200..2500 --outside sea -o island/",
                      "an island from a painted sketch"},
                     {"--origin 190km,110km --samples 4097 --spacing 1 -o tile.r16", "any window, anywhere"}},
        .main_input = "elevation",
        .layers = {{"height", "Ground height in metres", "height.tif"},
                   {"water", "Surface of sea, lake or river; NaN where dry", "water.tif"},
                   {"flow", "Area drained, in square metres"},
                   {"rivers", "Lines that run downstream, as GeoJSON"},
                   {"biome", "Biome numbers, with a legend beside them", "biome.png"},
                   {"weights", "Red rock, green plants, blue soil, alpha snow"},
                   {"color", "Natural colours, unshaded", "color.png"},
                   {"normal", "Normal map: red east, green north, blue up", "normal.png"},
                   {"mesh", "Textured ground, and its water", "mesh.glb"},
                   {"preview", "A shaded picture from above", "preview.png"},
                   {"perspective", "A ray-traced picture from the side"}},
        .defaults = Parameters(TerrainRecipe{}),
        .make = make_terrain,
    };
}

}  // namespace tafoni
