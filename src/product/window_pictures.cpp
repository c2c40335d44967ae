#include "product/window_pictures.h"

#include "asset/thumbnail_size.h"
#include "platform/float_mode.h"
#include "terrain/previews.h"

namespace tafoni {
namespace {

/// The samples of a preview. A thumbnail has fewer, unless it would lose its stones or plants.
Window preview_window(const Window& window, const std::optional<WindowStones>& stones, const Scenery& scenery,
                      Request request) {
    const Window whole = coarsened(window, max_preview_pixels);
    if (!request.thumbnail_side || stones || scenery.shows_from_above(whole.spacing)) return whole;
    // Coarsening halves the sides, so this leaves from one to two samples across each pixel.
    const Extent<int> most = thumbnail_size({whole.width, whole.height}, 2 * *request.thumbnail_side + 2);
    return coarsened(window, std::size_t{1} * most.width * most.height);
}

/// Whether the window is so wide that the horizon would hide much of it from any aerial camera.
bool outreaches_horizon(const Window& window, const Datum& datum) {
    constexpr double widest_on_a_plane = 500000;
    return std::max(window.width, window.height) * window.spacing >
           (datum.is_sphere() ? datum.radius / 12 : widest_on_a_plane);
}

/// The window alone, as a flat model.
Shot model_shot(const terrain::WindowMaps& maps, const WindowPictures& pictures, const Context& context) {
    Shot shot = terrain::terrain_shot(maps, context);
    shot.pixels = pictures.land.pictures.pixels;
    if (pictures.land.pictures.sun)
        shot.sun = aim_of(pictures.land.pictures.sun->x, pictures.land.pictures.sun->y);
    if (pictures.land.has_air) return shot;
    shot.sky = Sky::space;
    shot.haze_distance = 0;
    return shot;
}

Shot picture_from(decltype(&aerial_viewpoint) choose_viewpoint, const terrain::WindowMaps& maps,
                  const WindowPictures& pictures, const GroundTextures& textures, Request request) {
    const StandardFloatMode mode;
    const Context& context = request.context;
    Land land = pictures.land;
    const Viewpoint viewpoint = choose_viewpoint(maps.terrain(), maps.window(), land.pictures, context);
    // The viewpoint is the full picture's, but a thumbnail needs coarser levels of detail.
    Extent<int>& pixels = land.pictures.pixels;
    if (request.thumbnail_side) pixels = thumbnail_size(pixels, *request.thumbnail_side);
    return land_shot(land, viewpoint, maps.terrain(), textures, context);
}

}  // namespace

ReliefMap top_down_preview(const terrain::WindowMaps& maps, const std::optional<WindowStones>& stones,
                           const Scenery& scenery, Request request) {
    const Context& context = request.context;
    const Window window = preview_window(maps.window(), stones, scenery, request);
    ReliefMap map = terrain::relief_map(maps.at(window, 0, context), context);
    if (stones) stones->add_to(map, context);
    scenery.add_to(map, context);
    return map;
}

Shot perspective_of(const terrain::WindowMaps& maps, const WindowPictures& pictures,
                    const GroundTextures& textures, Request request) {
    const bool is_aimed = pictures.land.pictures.camera || pictures.land.pictures.look;
    const bool is_too_wide = outreaches_horizon(maps.window(), pictures.land.surface->datum());
    if (is_aimed || (!is_too_wide && request.context.memory_budget >= least_land_shot_bytes))
        return picture_from(aerial_viewpoint, maps, pictures, textures, request);
    if (!is_too_wide)
        request.remark(
            "The picture shows the window's ground alone. For the land around it, with plants and stones, "
            "give --memory 1GB.");
    return model_shot(maps, pictures, request.context);
}

Shot eye_view_of(const terrain::WindowMaps& maps, const WindowPictures& pictures,
                 const GroundTextures& textures, Request request) {
    return picture_from(standing_viewpoint, maps, pictures, textures, request);
}

}  // namespace tafoni
