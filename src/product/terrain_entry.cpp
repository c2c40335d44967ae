// The generator "terrain": chooses the window (the rectangular grid of samples to export), scatters stones on
// it, and returns its layers (named outputs). "The input" is the user's elevation grid, if any.
#include <tafoni/recipe/terrain_recipe.h>
#include <tafoni/terrain/layers.h>

#include "core/describe.h"
#include "core/work.h"
#include "geometry/outlines.h"
#include "product/entries.h"
#include "product/level_layers.h"
#include "product/window_layers.h"
#include "terrain/rasters.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni {
namespace {

/// The least working memory of eroded terrain: a fixed amount, and an amount for each thread.
constexpr double min_eroded_bytes = 50 << 20;
constexpr double min_thread_bytes = 12 << 20;
/// Of the memory needed to compute an input's drainage, at most this fraction stays in use afterwards.
constexpr double retained_fraction = 0.7;
/// At most about this many threads use working memory at once while an input's drainage is computed.
constexpr int max_draining_threads = 16;
/// If the whole window lies this many metres above the sea, the user is told that the coast is out of sight.
constexpr double far_above_sea = 300;

/// Whether the window lies wholly outside the input, whose north-west sample is at (0, 0).
bool lies_outside_input(const Window& window, const Heightfield& input) {
    const glm::dvec2 last = bounds_of(window).high;
    return last.x < 0 || last.y < 0 || window.origin.x > (input.heights.width() - 1) * input.place.spacing ||
           window.origin.y > (input.heights.height() - 1) * input.place.spacing;
}

std::vector<std::string> collect_warnings(const Terrain& terrain, const Window& window,
                                          const Context& context) {
    const TerrainParams& params = terrain.params();
    const Heightfield* input = params.elevation.value.get();
    std::vector<std::string> remarks;
    if (input && lies_outside_input(window, *input)) {
        remarks.emplace_back(
            "The window misses the input, whose north-west node is at 0,0. Give --origin auto to see it.");
    }
    if (!input && (params.outside == Outside::sea || params.elevation.options.cell)) {
        remarks.emplace_back("There is no input, so --outside and --cell change nothing.");
    }
    if (!input && params.guide > 0) remarks.emplace_back("There is no input, so --guide changes nothing.");
    if (input && params.scale != 1)
        remarks.emplace_back(
            "The input has its own size, so --scale changes nothing. Give it a smaller --cell and "
            "--input-range.");
    if (params.plateau > 0 || params.glaciers > 0 || params.badlands > 0 || params.dunes > 0) {
        if (input || params.method != TerrainMethod::eroded)
            remarks.emplace_back(
                "--plateau, --glaciers, --badlands and --dunes shape only eroded land with no input.");
    }
    const auto [low, high] = coarse_height_range(terrain, window, context);
    if (high < params.sea_level) {
        remarks.emplace_back("The window seems to be all sea. Give --origin auto, or a lower --sea-level.");
    } else if (input && params.outside == Outside::sea && low > params.sea_level + far_above_sea) {
        remarks.push_back(
            fmt::format("The sea lies far below this window, and so far away. Try --sea-level {:.0f}.", low));
    }
    return remarks;
}

/// Gives each scatter mask (an image of density) the window's origin and size, unless it has its own.
ScatterRecipe with_default_mask_bounds(ScatterRecipe recipe, const Window& window) {
    const auto [low, high] = bounds_of(window);
    for (ScatterLayerRecipe& given : recipe.layers) {
        ScatterRules& rules = given.layer.rules;
        if (!rules.mask.value) continue;
        rules.mask_origin = rules.mask_origin.value_or(low);
        rules.mask_size = rules.mask_size.value_or(Extent<double>{high.x - low.x, high.y - low.y});
    }
    return recipe;
}

/// Whether the window may be moved to stonier ground: no origin, place, input or mask ties it to a place.
bool is_free_to_move(const TerrainRecipe& recipe) {
    const auto has_mask = [](const ScatterLayerRecipe& given) {
        return given.layer.rules.mask.value != nullptr;
    };
    return !recipe.window.origin && recipe.window.place == PlaceKind::scenic &&
           !recipe.world.elevation.value && std::ranges::none_of(recipe.scatter.layers, has_mask);
}

glm::dvec3 middle_of(const Window& window) {
    const auto [low, high] = bounds_of(window);
    return on_ground((low + high) / 2.0);
}

/// The size of the terrain's cache: a third of the memory budget that the input leaves. Throws if the terrain
/// does not fit the budget.
std::size_t cache_bytes_for(const TerrainParams& params, const Context& context) {
    const double input_bytes = Terrain::bytes_for(params);
    if (params.method == TerrainMethod::eroded) {
        const int threads = context.executor->concurrency();
        const auto working_bytes = [](int count) { return min_eroded_bytes + count * min_thread_bytes; };
        if (params.elevation.value) {
            require_memory(context, input_bytes + working_bytes(std::min(threads, max_draining_threads)),
                           "Draining this input, which --method fractal would not do,");
        }
        require_memory(context, retained_fraction * input_bytes + working_bytes(threads),
                       fmt::format("Eroded terrain with --threads {}", threads));
    }
    require_memory(context, input_bytes, "Holding the input");
    return (context.memory_budget - static_cast<std::size_t>(input_bytes)) / 3;
}

Product make_terrain(const Parameters& parameters, const Context& context) {
    const auto& recipe = parameters.as<TerrainRecipe>();
    check_pictures(recipe.pictures);
    const Terrain terrain(recipe.world, cache_bytes_for(recipe.world, context), context);
    const auto surface = std::make_shared<const Terrain>(terrain);
    Window window = terrain.choose_window(recipe.window);
    std::vector<std::string> remarks;
    ScatterRecipe scatter_recipe = with_default_mask_bounds(recipe.scatter, window);
    const std::optional<Scatter> scatter =
        scatter_of(scatter_recipe, recipe.world.seed, surface, context, remarks);
    // The automatic window may be on a cliff or a lake, so move it, by whole samples, to where there are
    // stones.
    if (scatter && is_free_to_move(recipe)) {
        const glm::dvec3 shift =
            scatter->stony_place(middle_of(window), (window.width - 1) * window.spacing / 2, context) -
            middle_of(window);
        window.origin += glm::floor(from_above(shift) / window.spacing + 0.5) * window.spacing;
    }
    if (recipe.world.elevation.value && recipe.window.place != PlaceKind::scenic)
        remarks.emplace_back("The window lies on the input, so --place changes nothing.");
    const std::vector<LandmarkReport> landmarks = terrain.landmark_reports(window, context);
    std::ranges::move(warnings_of(landmarks, recipe.world.landmarks.size()), std::back_inserter(remarks));
    std::ranges::move(collect_warnings(terrain, window, context), std::back_inserter(remarks));
    const terrain::WindowMaps maps(terrain, window, terrain::Retention::if_it_fits);
    const RasterSource<float> heights =
        with_output_range(terrain::height_raster(maps), recipe.window.output_range);
    std::optional<WindowStones> stones;
    if (scatter) {
        stones.emplace(*scatter, std::bind_front(&Scatter::stones_in, *scatter), terrain, window,
                       scatter_recipe);
        scatter_recipe.min_stone = stones->min_stone();
    }
    const Scenery scenery = Scenery(recipe.scatter, recipe.world.seed, surface, /*has_air=*/true)
                                .in_window(terrain, window, [](const Scatter& plants) {
                                    return std::bind_front(&Scatter::stones_in, plants);
                                });

    WindowParams requested = recipe.window;
    requested.origin = window.origin;
    // The parameters to save, with the automatic values written in.
    const auto parameters_to_save = [=, world = recipe.world,
                                     pictures = recipe.pictures](const Context& save_context) {
        return Parameters(TerrainRecipe{world, window_to_save(requested, window, heights, save_context),
                                        scatter_recipe, pictures});
    };
    // The endless terrain, for streaming and baking.
    const std::optional<glm::dvec2> camera = camera_place(recipe.pictures);
    const Land land = with_close_view({.surface = surface,
                                       .place = camera ? on_ground(*camera) : middle_of(window),
                                       .scatter = scatter,
                                       .scenery = scenery.maker(terrain),
                                       .pictures = recipe.pictures,
                                       .point_at = [](const glm::dvec2& place) { return on_ground(place); }},
                                      terrain, window, requested.texture_pixels);
    return {window_layers(maps, requested, heights, stones, {land, scenery}, context),
            std::bind_front(window_outcome, window, stones, landmarks), parameters_to_save, remarks,
            [land] { return Land(land); }};
}

SurfaceRecipe terrain_surface_recipe(const Parameters& parameters) {
    const auto& recipe = parameters.as<TerrainRecipe>();
    // Keep the scatter parameters too, because they can move the automatic window.
    return {parameters, Parameters(recipe.world), Terrain::bytes_for(recipe.world),
            !recipe.scatter.layers.empty(), recipe.window.compress_tiles};
}

}  // namespace

const Schema& TerrainRecipe::schema() {
    static const Schema table =
        join({section(&TerrainRecipe::world, "World"), section(&TerrainRecipe::window, "Window"),
              section(&TerrainRecipe::scatter, "Scatter"), section(&TerrainRecipe::pictures, "Pictures")});
    return table;
}

Generator terrain_entry() {
    return {
        .name = "terrain",
        .summary = "A window of an endless landscape",
        .examples = {{"-o out/", "a scenic place, from the seed alone"},
                     {"survey.tif --spacing 10 -o out/", "a real DEM, refined to 10 m"},
                     {"sketch.png --guide 2km --cell 250 --input-range -200..2500 --outside sea -o island/",
                      "an island from a painted sketch"},
                     {"--origin 190km,110km --samples 4097 --spacing 1 -o tile.r16", "any window, anywhere"},
                     {"--scatter boulders --size 256 --samples 513 -o field/", "with stones"},
                     {"--origin 0,0 --size 4km --set landmarks.0.at=2km,2km --set landmarks.0.size=2500x60 "
                      "-o airfield/",
                      "with a flat runway"}},
        .main_input = "elevation",
        .layers = with_level_layer_infos(
            {{"height", "Heightmap, in metres", "height.tif"},
             {"water", "Surface of sea, lake or river; NaN where dry", "water.tif"},
             {"flow", "Area drained, in square metres"},
             {"rivers", "Lines that run downstream, as GeoJSON"},
             {"biome", "Biome numbers, with a legend beside them", "biome.png"},
             {"weights", "Splat map: red rock, green plants, blue soil, alpha snow"},
             {"color", "Natural colours, unshaded", "color.png"},
             {"normal", "Normal map: red east, green north, blue up", "normal.png"},
             {"mesh", "Textured ground, with its water and stones", "mesh.glb"},
             {"scatter", "Each stone's shape, place and id", "scatter.csv"},
             {"prototypes", "The shapes that the stones share, in a row; in a folder, a file for each"},
             {"preview", "A shaded picture from above", "preview.png"},
             {"perspective", "A ray-traced picture from the air"},
             {"eye", "A ray-traced picture from standing height"}}),
        .defaults = Parameters(TerrainRecipe{}),
        .make = with_common_remarks<make_terrain>,
        .makes_window = [](const Parameters& /*parameters*/) { return true; },
        .surface_recipe = terrain_surface_recipe,
    };
}

}  // namespace tafoni
