#include "product/window_layers.h"

#include "product/level_layers.h"
#include "terrain/landmarks/landmark_checks.h"
#include "terrain/rasters.h"
#include "terrain/scenes.h"

#include <fmt/format.h>

namespace tafoni {
namespace {

using Stones = std::optional<WindowStones>;
using terrain::WindowMaps;

constexpr std::size_t coarse_range_samples = std::size_t{33} * 33;

/// Ground whose vertices are farther apart than this, in metres, is not meant to be seen close up.
constexpr double max_detailed_spacing = 4;
/// A larger mesh would not fit the default memory budget once it is cut into its materials.
constexpr std::size_t max_detailed_vertices = std::size_t{2049} * 2049;

/// Gives the scene's ground, whose albedo has the samples of `texture`, its tiling materials.
void add_ground_detail(const WindowMaps& maps, const Window& texture, const SharedTextures& textures,
                       Scene& scene) {
    Material material = *scene.nodes.front().material;
    material.splat = [=](const Context& context) {
        return splat_of(maps.at(texture, 0, context), *textures, context);
    };
    scene.nodes.front().material = std::make_shared<const Material>(std::move(material));
}

/// The window's mesh, coarsened to the request's vertex cap unless `max_error` is given.
Scene capped_scene(const WindowMaps& maps, const WindowParams& params, const Stones& stones,
                   const SharedTextures& textures, Request request) {
    const Window& window = maps.window();
    const double max_error = params.max_error;
    const Window coarse =
        request.vertex_cap && max_error == 0 ? coarsened(window, *request.vertex_cap) : window;
    if (coarse.spacing != window.spacing) {
        request.remark(
            fmt::format("The mesh is reduced to {} x {} vertices, {:.4g} m apart. For all {} x {}, name it: "
                        "-o ground.glb.",
                        coarse.width, coarse.height, coarse.spacing, window.width, window.height));
    }
    GroundDetail detail = {.max_error = max_error};
    if (request.vertex_cap) detail.texture = coarsened(window, max_preview_pixels);
    const std::vector<Stone> shown = stones ? stones->stones_for_mesh(coarse, request) : std::vector<Stone>();
    Scene scene = terrain::build_scene(maps, coarse, detail, request.context,
                                       stones ? stones->footings_of(shown) : std::vector<terrain::Footing>());
    // A simplified mesh has too few vertices to carry the colours.
    const bool suits_detail = max_error == 0 && coarse.spacing <= max_detailed_spacing &&
                              std::size_t{1} * coarse.width * coarse.height <= max_detailed_vertices;
    if (params.ground_detail && textures->pixels() > 0 && suits_detail)
        add_ground_detail(maps, terrain::texture_window(coarse, detail), textures, scene);
    if (stones) stones->add_to(scene, shown, request);
    return scene;
}

/// The water layer with the heights' range, so that 16-bit files of the two can be compared.
RasterSource<float> water_with_height_range(const RasterSource<float>& heights, const WindowMaps& maps) {
    RasterSource<float> water = terrain::water_raster(maps);
    water.range = heights.range;
    return water;
}

/// Warns the user if the terrain's method computes no drainage for `layer` to show.
void warn_if_no_drainage(const Terrain& terrain, std::string_view layer, Request request) {
    if (terrain.params().method != TerrainMethod::eroded)
        request.remark(fmt::format("Only --method eroded drains, so '{}' is empty.", layer));
}

std::vector<Fact> landmark_facts(const LandmarkReport& landmark) {
    std::vector<Fact> facts = {{"name", fmt::format("landmarks.{}", landmark.index)},
                               {"kind", std::string(terrain::name_of(landmark.kind))},
                               {"margin", landmark.margin}};
    if (landmark.height) facts.push_back({"height", *landmark.height});
    if (landmark.length) facts.push_back({"length", std::round(*landmark.length)});
    return facts;
}

}  // namespace

RasterSource<float> with_output_range(RasterSource<float> heights, std::optional<Range> wanted) {
    heights.range = Lazy<Range>([wanted, plain = heights](const Context& context) {
        return wanted ? *wanted : value_range(plain, context);
    });
    return heights;
}

WindowParams window_to_save(const WindowParams& requested, const Window& window,
                            const RasterSource<float>& heights, const Context& context) {
    return {.samples = Extent<int>{window.width, window.height},
            .spacing = window.spacing,
            .origin = requested.origin,
            .output_range = value_range(heights, context),
            .max_error = requested.max_error,
            .texture_pixels = requested.texture_pixels,
            .ground_detail = requested.ground_detail,
            .place = requested.place,
            .compress_tiles = requested.compress_tiles};
}

Range coarse_height_range(const Terrain& terrain, const Window& window, const Context& context) {
    const Heightfield coarse = terrain.heights(coarsened(window, coarse_range_samples), context);
    return {std::ranges::min(coarse.heights), std::ranges::max(coarse.heights)};
}

std::vector<Layer> window_layers(const WindowMaps& maps, const WindowParams& params,
                                 const RasterSource<float>& heights, const Stones& stones,
                                 const WindowPictures& pictures, const Context& context) {
    constexpr std::string_view needs_scatter =
        "needs a layer with a density above 0. Give one, as in --scatter boulders.";
    const Terrain& terrain = maps.terrain();
    const auto textures = std::make_shared<const GroundTextures>(terrain, params.texture_pixels, context);
    std::vector<Layer> layers = {
        {"height", [=](Request) { return heights; }},
        {"water", [=](Request) { return water_with_height_range(heights, maps); }},
        {"flow",
         [=](Request request) {
             warn_if_no_drainage(terrain, "flow", request);
             return terrain::flow_raster(maps);
         }},
        {"rivers",
         [=](Request request) {
             warn_if_no_drainage(terrain, "rivers", request);
             return river_lines(terrain, maps.window(), request.context);
         }},
        {"biome", [=](Request) { return terrain::biome_map(maps); }},
        {"weights", [=](Request) { return terrain::weights_raster(maps); }},
        {"color", [=](Request) { return terrain::color_raster(maps); }},
        {"normal", [=](Request) { return terrain::normal_raster(maps); }},
        {"mesh", [=](Request request) { return capped_scene(maps, params, stones, textures, request); }},
        stones ? Layer{"scatter", [=](Request request) { return stones->placements(request); }}
               : unavailable_layer<Placements>("scatter", needs_scatter),
        stones ? stones->prototypes() : unavailable_layer<Scene>("prototypes", needs_scatter),
        {"preview",
         [=](Request request) { return top_down_preview(maps, stones, pictures.scenery, request); }},
        {"perspective", [=](Request request) { return perspective_of(maps, pictures, *textures, request); }},
        {"eye", [=](Request request) { return eye_view_of(maps, pictures, *textures, request); }},
    };
    std::ranges::move(level_layers(maps, textures), std::back_inserter(layers));
    return layers;
}

Outcome window_outcome(const Window& window, const Stones& stones,
                       const std::vector<LandmarkReport>& landmarks, const Context& context) {
    using Numbers = std::vector<double>;
    const double across = window.width;
    const double down = window.height;
    Outcome outcome = {{{"samples", Numbers{across, down}},
                        {"spacing", window.spacing},
                        {"size", Numbers{(across - 1) * window.spacing, (down - 1) * window.spacing}},
                        {"origin", Numbers{window.origin.x, window.origin.y}}}};
    if (stones) stones->add_to(outcome, context);
    std::ranges::transform(landmarks, std::back_inserter(outcome.items), landmark_facts);
    return outcome;
}

std::vector<std::string> warnings_of(const std::vector<LandmarkReport>& landmarks, std::size_t listed) {
    std::vector<std::string> warnings;
    if (landmarks.empty() && listed > 0)
        warnings.emplace_back(
            "No landmark shows in the window. Their places are the world's, as on the preview's edges, and "
            "do not count from the window's corner.");
    for (const LandmarkReport& landmark : landmarks)
        std::ranges::copy(landmark.warnings, std::back_inserter(warnings));
    return warnings;
}

}  // namespace tafoni
