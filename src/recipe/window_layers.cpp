#include "recipe/window_layers.h"

#include <fmt/core.h>

#include <memory>
#include <mutex>

namespace tafoni {
namespace {

constexpr std::size_t most_preview_pixels = std::size_t{2049} * 2049;

Scene capped_scene(const Terrain& terrain, const Window& window, const LayerRequest& request) {
    const Window coarse = request.vertex_cap ? coarsened(window, *request.vertex_cap) : window;
    if (coarse.spacing != window.spacing) {
        request.remark(
            fmt::format("The mesh is reduced to {} x {} vertices, {:.4g} m apart. For all {} x {}, name it: "
                        "-o ground.glb.",
                        coarse.width, coarse.height, coarse.spacing, window.width, window.height));
    }
    if (!request.vertex_cap) return terrain_scene(terrain, window, request.context);
    return terrain_scene(terrain, coarse, coarsened(window, most_preview_pixels), request.context);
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
    struct Memo {
        std::mutex mutex;
        std::optional<Range> range;
    };
    const auto memo = std::make_shared<Memo>();
    memo->range = wanted;

    heights.range = [memo, plain = heights](const Context& context) {
        const std::lock_guard lock(memo->mutex);
        if (!memo->range) memo->range = value_range(plain, context);
        return *memo->range;
    };
    return heights;
}

std::vector<Layer> window_layers(const Terrain& terrain, const Window& window,
                                 const RasterSource<float>& heights) {
    using Request = const LayerRequest&;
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
        {"color", [=](Request) { return color_raster(terrain, window); }},
        {"normal", [=](Request) { return normal_raster(terrain, window); }},
        {"mesh", [=](Request request) { return capped_scene(terrain, window, request); }},
        {"preview",
         [=](Request request) {
             return relief_map(terrain, coarsened(window, most_preview_pixels), request.context);
         }},
        {"perspective", [=](Request request) { return terrain_shot(terrain, window, request.context); }},
    };
}

std::vector<Fact> window_facts(const Window& window) {
    using Numbers = std::vector<double>;
    const double across = window.width;
    const double down = window.height;
    return {{"samples", Numbers{across, down}},
            {"spacing", window.spacing},
            {"size", Numbers{(across - 1) * window.spacing, (down - 1) * window.spacing}},
            {"origin", Numbers{window.origin.x, window.origin.y}}};
}

}  // namespace tafoni
