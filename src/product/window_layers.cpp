#include "product/window_layers.h"

#include "product/cached_image.h"
#include "terrain/previews.h"
#include "terrain/scenes.h"

#include <fmt/format.h>

namespace tafoni {
namespace {

using Stones = std::optional<WindowStones>;

constexpr std::size_t max_preview_pixels = std::size_t{2049} * 2049;
constexpr std::size_t coarse_range_samples = std::size_t{33} * 33;

/// The window's mesh, coarsened to the request's vertex cap unless `max_error` is given.
Scene capped_scene(const Terrain& terrain, const Window& window, double max_error, const Stones& stones,
                   const CachedImage& color, Request request) {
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
    // The full-resolution colour map, or null if it is too large to cache.
    const std::shared_ptr<const Image> cached_color = color.whole(request.context);
    if (cached_color) detail.texture = window;
    if (!stones) return terrain::build_scene(cached_color, terrain, coarse, detail, request.context);
    const std::vector<Stone> shown = stones->stones_for_mesh(coarse, request);
    Scene scene = terrain::build_scene(cached_color, terrain, coarse, detail, request.context,
                                       stones->footings_of(shown));
    stones->add_to(scene, shown, request);
    return scene;
}

ReliefMap top_down_preview(const Terrain& terrain, const Window& window, const Stones& stones,
                           const CachedImage& color, const Context& context) {
    const std::shared_ptr<const Image> cached_color = color.whole(context);
    ReliefMap map = cached_color
                        ? ReliefMap{terrain::visible_surface(terrain, window, context), *cached_color}
                        : relief_map(terrain, coarsened(window, max_preview_pixels), context);
    if (stones) stones->add_to(map, context);
    return map;
}

Shot perspective_preview(const Terrain& terrain, const Window& window, const Stones& stones,
                         const Context& context) {
    Shot shot = terrain_shot(terrain, window, context);
    if (stones) stones->add_to(shot, coarsened(window, max_shot_vertices), context);
    return shot;
}

/// The water layer with the heights' range, so that 16-bit files of the two can be compared.
RasterSource<float> water_with_height_range(const RasterSource<float>& heights, const Terrain& terrain,
                                            const Window& window) {
    RasterSource<float> water = water_raster(terrain, window);
    water.range = heights.range;
    return water;
}

/// Returns `terrain`, after warning the user if its method computes no drainage for `layer` to show.
const Terrain& warn_if_no_drainage(const Terrain& terrain, std::string_view layer,
                                   const LayerRequest& request) {
    if (terrain.params().method != TerrainMethod::eroded)
        request.remark(fmt::format("Only --method eroded drains, so '{}' is empty.", layer));
    return terrain;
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
            .max_error = requested.max_error};
}

Range coarse_height_range(const Terrain& terrain, const Window& window, const Context& context) {
    const auto [low, high] =
        std::ranges::minmax(terrain.heights(coarsened(window, coarse_range_samples), context).heights);
    return {low, high};
}

std::vector<Layer> window_layers(const Terrain& terrain, const Window& window, double max_error,
                                 const RasterSource<float>& heights, const Stones& stones) {
    constexpr std::string_view needs_scatter =
        "needs a layer with a density above 0. Give one, as in --scatter boulders.";
    const CachedImage color(color_raster(terrain, window));
    return {
        {"height", [=](Request) { return heights; }},
        {"water", [=](Request) { return water_with_height_range(heights, terrain, window); }},
        {"flow",
         [=](Request request) { return flow_raster(warn_if_no_drainage(terrain, "flow", request), window); }},
        {"rivers",
         [=](Request request) {
             return river_lines(warn_if_no_drainage(terrain, "rivers", request), window, request.context);
         }},
        {"biome", [=](Request) { return biome_map(terrain, window); }},
        {"weights", [=](Request) { return weights_raster(terrain, window); }},
        {"color", [=](Request) { return color.raster(); }},
        {"normal", [=](Request) { return normal_raster(terrain, window); }},
        {"mesh",
         [=](Request request) { return capped_scene(terrain, window, max_error, stones, color, request); }},
        stones ? Layer{"scatter", [=](Request request) { return stones->placements(request); }}
               : unavailable_layer<Placements>("scatter", needs_scatter),
        stones ? stones->prototypes() : unavailable_layer<Scene>("prototypes", needs_scatter),
        {"preview",
         [=](Request request) { return top_down_preview(terrain, window, stones, color, request.context); }},
        {"perspective",
         [=](Request request) { return perspective_preview(terrain, window, stones, request.context); }},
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
