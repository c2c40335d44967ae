#include <tafoni/recipe/terrain_recipe.h>
#include <tafoni/terrain/layers.h>

#include "core/work.h"
#include "geometry/outlines.h"
#include "recipe/entries.h"
#include "recipe/window_layers.h"

#include <fmt/core.h>

#include <algorithm>

namespace tafoni {
namespace {

/// What eroded terrain takes in its smallest blocks.
constexpr double least_eroded_bytes = 50 << 20;
constexpr double least_thread_bytes = 12 << 20;
/// Of the memory that draining an input takes, at most this share stays in use.
constexpr double drained_share = 0.7;
/// About so many threads have land of their own to make while an input is drained.
constexpr int most_draining_threads = 16;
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
    const auto [low, high] = glimpse_of(terrain, window, context);
    if (high < params.sea_level) {
        remarks.emplace_back("The window seems to be all sea. Give --origin auto, or a lower --sea-level.");
    } else if (input && params.outside == Outside::sea && low > params.sea_level + far_above_sea) {
        remarks.push_back(
            fmt::format("The sea lies far below this window, and so far away. Try --sea-level {:.0f}.", low));
    }
    return remarks;
}

/// A mask that is given no place covers the window.
ScatterRecipe with_masks_over(ScatterRecipe recipe, const Window& window) {
    const auto [low, high] = bounds_of(window);
    for (ScatterLayerRecipe& given : recipe.layers) {
        ScatterRules& rules = given.layer.rules;
        if (!rules.mask.value) continue;
        rules.mask_origin = rules.mask_origin.value_or(low);
        rules.mask_size = rules.mask_size.value_or(Extent<double>{high.x - low.x, high.y - low.y});
    }
    return recipe;
}

bool is_free_to_move(const TerrainRecipe& recipe) {
    const auto has_mask = [](const ScatterLayerRecipe& given) {
        return given.layer.rules.mask.value != nullptr;
    };
    return !recipe.window.origin && !recipe.world.elevation.value &&
           std::ranges::none_of(recipe.scatter.layers, has_mask);
}

glm::dvec3 middle_of(const Window& window) {
    const auto [low, high] = bounds_of(window);
    return on_ground((low + high) / 2.0);
}

/// What the budget leaves for the terrain's cache. Refuses a terrain that does not fit.
std::size_t cache_bytes_for(const TerrainParams& params, const Context& context) {
    const double input_bytes = Terrain::bytes_for(params);
    if (params.method == TerrainMethod::eroded) {
        const int threads = context.executor->concurrency();
        const auto working_bytes = [](int count) { return least_eroded_bytes + count * least_thread_bytes; };
        if (params.elevation.value) {
            require_memory(context, input_bytes + working_bytes(std::min(threads, most_draining_threads)),
                           "Draining this input, which --method fractal would not do,");
        }
        require_memory(context, drained_share * input_bytes + working_bytes(threads),
                       fmt::format("Eroded terrain with --threads {}", threads));
    }
    require_memory(context, input_bytes, "Holding the input");
    return (context.memory_budget - static_cast<std::size_t>(input_bytes)) / 3;
}

Product make_terrain(const Parameters& parameters, const Context& context) {
    const auto& recipe = parameters.as<TerrainRecipe>();
    const Terrain terrain(recipe.world, cache_bytes_for(recipe.world, context), context);
    const auto surface = std::make_shared<const Terrain>(terrain);
    Window window = terrain.choose_window(recipe.window);
    std::vector<std::string> remarks;
    ScatterRecipe scattering = with_masks_over(recipe.scatter, window);
    const std::optional<Scatter> scatter =
        scatter_of(scattering, recipe.world.seed, surface, context, remarks);
    // A scenic place may be a cliff or a lake.
    if (scatter && is_free_to_move(recipe)) {
        const glm::dvec3 shift =
            scatter->stony_place(middle_of(window), (window.width - 1) * window.spacing / 2, context) -
            middle_of(window);
        window.origin += glm::floor(from_above(shift) / window.spacing + 0.5) * window.spacing;
    }
    std::ranges::move(remarks_on(terrain, window, context), std::back_inserter(remarks));
    const RasterSource<float> heights =
        with_range(height_raster(terrain, window), recipe.window.output_range);
    std::optional<WindowStones> stones;
    if (scatter) {
        stones.emplace(*scatter, std::bind_front(&Scatter::stones_in, *scatter), terrain, window,
                       scattering.min_stone);
        scattering.min_stone = stones->min_stone();
    }

    WindowParams wish = recipe.window;
    wish.origin = window.origin;
    const auto settled = [=, world = recipe.world](const Context& measuring) {
        return Parameters(TerrainRecipe{world, settled_window(wish, window, heights, measuring), scattering});
    };
    const auto land = [=] { return Land{surface, middle_of(window), true, scatter}; };
    return {window_layers(terrain, window, wish.max_error, heights, stones),
            std::bind_front(window_outcome, window, stones), settled, remarks, land};
}

}  // namespace

Generator terrain_entry() {
    return {
        .name = "terrain",
        .summary = "A window of an endless landscape",
        .examples = {{"-o out/", "a scenic place, from the seed alone"},
                     {"survey.tif --spacing 10 -o out/", "a real survey, refined to 10 m"},
                     {"sketch.png --sketch 24 --cell 250 --input-range -200..2500 --outside sea -o island/",
                      "an island from a painted sketch"},
                     {"--origin 190km,110km --samples 4097 --spacing 1 -o tile.r16", "any window, anywhere"},
                     {"--scatter boulders --size 256 --samples 513 -o field/", "with stones"},
                     {"--origin 0,0 --size 4km --set landmarks.0.at=2km,2km --set landmarks.0.size=2500x60 "
                      "-o airfield/",
                      "with a flat runway"}},
        .main_input = "elevation",
        .layers = {{"height", "Ground height in metres", "height.tif"},
                   {"water", "Surface of sea, lake or river; NaN where dry", "water.tif"},
                   {"flow", "Area drained, in square metres"},
                   {"rivers", "Lines that run downstream, as GeoJSON"},
                   {"biome", "Biome numbers, with a legend beside them", "biome.png"},
                   {"weights", "Red rock, green plants, blue soil, alpha snow"},
                   {"color", "Natural colours, unshaded", "color.png"},
                   {"normal", "Normal map: red east, green north, blue up", "normal.png"},
                   {"mesh", "Textured ground, with its water and stones", "mesh.glb"},
                   {"scatter", "Each stone's shape, place and id", "scatter.csv"},
                   {"prototypes", "The shapes that the stones share, in a row; in a folder, a file for each"},
                   {"preview", "A shaded picture from above", "preview.png"},
                   {"perspective", "A ray-traced picture from the side"}},
        .defaults = Parameters(TerrainRecipe{}),
        .make = with_common_remarks<make_terrain>,
        .makes_window = [](const Parameters& /*parameters*/) { return true; },
    };
}

}  // namespace tafoni
