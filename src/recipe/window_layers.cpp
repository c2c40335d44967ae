#include "recipe/window_layers.h"

#include "recipe/kept_picture.h"
#include "terrain/previews.h"
#include "terrain/scenes.h"

#include <fmt/core.h>

namespace tafoni {
namespace {

using Stones = std::optional<WindowStones>;

constexpr std::size_t most_preview_pixels = std::size_t{2049} * 2049;
constexpr std::size_t glimpse_samples = std::size_t{33} * 33;

/// A bound on the error outranks the cap.
Scene capped_scene(const Terrain& terrain, const Window& window, double max_error, const Stones& stones,
                   const KeptPicture& color, Request request) {
    const Window coarse =
        request.vertex_cap && max_error == 0 ? coarsened(window, *request.vertex_cap) : window;
    if (coarse.spacing != window.spacing) {
        request.remark(
            fmt::format("The mesh is reduced to {} x {} vertices, {:.4g} m apart. For all {} x {}, name it: "
                        "-o ground.glb.",
                        coarse.width, coarse.height, coarse.spacing, window.width, window.height));
    }
    GroundDetail detail = {.max_error = max_error};
    if (request.vertex_cap) detail.texture = coarsened(window, most_preview_pixels);
    const std::shared_ptr<const Image> kept = color.whole(request.context);
    if (kept) detail.texture = window;
    if (!stones) return terrain::scene_with(kept, terrain, coarse, detail, request.context);
    const std::vector<Stone> shown = stones->shown_on(coarse, request);
    Scene scene =
        terrain::scene_with(kept, terrain, coarse, detail, request.context, stones->footings_of(shown));
    stones->add_to(scene, shown, request);
    return scene;
}

ReliefMap preview(const Terrain& terrain, const Window& window, const Stones& stones,
                  const KeptPicture& color, const Context& context) {
    const std::shared_ptr<const Image> kept = color.whole(context);
    ReliefMap map = kept ? ReliefMap{terrain::visible_surface(terrain, window, context), *kept}
                         : relief_map(terrain, coarsened(window, most_preview_pixels), context);
    if (stones) stones->add_to(map, context);
    return map;
}

Shot perspective(const Terrain& terrain, const Window& window, const Stones& stones, const Context& context) {
    Shot shot = terrain_shot(terrain, window, context);
    if (stones) stones->add_to(shot, coarsened(window, most_shot_vertices), context);
    return shot;
}

/// So that 16-bit files of the two can be compared.
RasterSource<float> water_on_scale_of(const RasterSource<float>& heights, const Terrain& terrain,
                                      const Window& window) {
    RasterSource<float> water = water_raster(terrain, window);
    water.range = heights.range;
    return water;
}

/// Passes `terrain` on, with a remark if it has no drainage for `layer` to show.
const Terrain& drained(const Terrain& terrain, std::string_view layer, const LayerRequest& request) {
    if (terrain.params().method != TerrainMethod::eroded)
        request.remark(fmt::format("Only --method eroded drains, so '{}' is empty.", layer));
    return terrain;
}

}  // namespace

RasterSource<float> with_range(RasterSource<float> heights, std::optional<Range> wanted) {
    heights.range = Lazy<Range>([wanted, plain = heights](const Context& context) {
        return wanted ? *wanted : value_range(plain, context);
    });
    return heights;
}

WindowParams settled_window(const WindowParams& wish, const Window& window,
                            const RasterSource<float>& heights, const Context& context) {
    return {.samples = Extent<int>{window.width, window.height},
            .spacing = window.spacing,
            .origin = wish.origin,
            .output_range = value_range(heights, context),
            .max_error = wish.max_error};
}

Range glimpse_of(const Terrain& terrain, const Window& window, const Context& context) {
    const auto [low, high] =
        std::ranges::minmax(terrain.heights(coarsened(window, glimpse_samples), context).heights);
    return {low, high};
}

std::vector<Layer> window_layers(const Terrain& terrain, const Window& window, double max_error,
                                 const RasterSource<float>& heights, const Stones& stones) {
    constexpr std::string_view needs_scatter =
        "needs a layer with a density above 0. Give one, as in --scatter boulders.";
    const KeptPicture color(color_raster(terrain, window));
    return {
        {"height", [=](Request) { return heights; }},
        {"water", [=](Request) { return water_on_scale_of(heights, terrain, window); }},
        {"flow", [=](Request request) { return flow_raster(drained(terrain, "flow", request), window); }},
        {"rivers",
         [=](Request request) {
             return river_lines(drained(terrain, "rivers", request), window, request.context);
         }},
        {"biome", [=](Request) { return biome_map(terrain, window); }},
        {"weights", [=](Request) { return weights_raster(terrain, window); }},
        {"color", [=](Request) { return color.raster(); }},
        {"normal", [=](Request) { return normal_raster(terrain, window); }},
        {"mesh",
         [=](Request request) { return capped_scene(terrain, window, max_error, stones, color, request); }},
        stones ? Layer{"scatter", [=](Request request) { return stones->placements(request); }}
               : refused<Placements>("scatter", needs_scatter),
        stones ? stones->prototypes() : refused<Scene>("prototypes", needs_scatter),
        {"preview",
         [=](Request request) { return preview(terrain, window, stones, color, request.context); }},
        {"perspective",
         [=](Request request) { return perspective(terrain, window, stones, request.context); }},
    };
}

Outcome window_outcome(const Window& window, const Stones& stones, const Context& context) {
    using Numbers = std::vector<double>;
    const double across = window.width;
    const double down = window.height;
    Outcome outcome = {{{"samples", Numbers{across, down}},
                        {"spacing", window.spacing},
                        {"size", Numbers{(across - 1) * window.spacing, (down - 1) * window.spacing}},
                        {"origin", Numbers{window.origin.x, window.origin.y}}}};
    if (stones) stones->add_to(outcome, context);
    return outcome;
}

}  // namespace tafoni
