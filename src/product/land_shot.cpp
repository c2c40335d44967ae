#include "product/land_shot.h"

#include <tafoni/scatter/layers.h>
#include <tafoni/stream/streamer.h>

#include "asset/clouds.h"
#include "core/math.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/outlines.h"
#include "platform/float_mode.h"
#include "product/frame_scene.h"
#include "product/scenery.h"
#include "terrain/previews.h"

namespace tafoni {
namespace {

/// The metres of air that hide half of what lies behind, seen from the ground.
constexpr double ground_haze_distance = 38000;
/// Haze lies low, so that distance grows by as much again for each of these metres of the camera's height.
constexpr double haze_depth = 1400;
constexpr double finest_pictured_spacing = 0.1;
/// A material's textures are painted only if it is this heavy somewhere, out of 255.
constexpr int least_pictured_weight = 100;
/// Clouds stay this many metres above a camera, so that they hide no land. A higher one sees none.
constexpr double cloud_headroom = 1200;
constexpr double highest_clouded_camera = 9000;
/// From higher up, in metres, a tree would be smaller than a pixel.
constexpr double highest_scenery_camera = 6000;

/// Makes the view's tiles on all of the context's threads.
Frame settled_frame(Streamer streamer, const View& view, const Context& context) {
    // Under a tight budget the detail may never settle, which `settle` allows for.
    constexpr int most_rounds = 200;
    for (int round = 0; round < most_rounds && !streamer.update(view).is_settled; ++round) {
        report_progress(context, "making the land", 0);
        parallel_for(context, context.executor->concurrency(), [&](std::size_t /*worker*/) {
            while (streamer.work()) throw_if_stopped(context);
        });
    }
    return streamer.settle(view, context.stop);
}

/// The height of the ground under a place, or of the water on it.
double standing_level(const Terrain& terrain, const glm::dvec2& place, double clearance,
                      const Context& context) {
    const Window spot = {place, std::clamp(clearance / 8, 0.25, 1000.0), 2, 2};
    return terrain::relief_map({terrain, spot}, context).surface.heights(0, 0);
}

/// In degrees above level. The curve of the land lowers a distant subject.
double pitch_of(const Viewpoint& viewpoint, const Land& land, const CameraFrame& frame) {
    if (!viewpoint.subject) return viewpoint.pitch;
    const glm::dvec3 seen = frame.point(
        land.surface->datum().at_height(land.point_at(from_above(*viewpoint.subject)), viewpoint.subject->y));
    return std::clamp(
        math::atan2(seen.y, math::length(from_above(seen))) / math::radians(1) + viewpoint.pitch, -89.0,
        89.0);
}

void add_textures(Landscape& landscape, const GroundTextures& textures, const Context& context) {
    if (textures.pixels() == 0) return;
    MaterialWeights heaviest = {};
    for (const Landscape::Cover& cover : landscape.ground) {
        for (const MaterialWeights& weights : cover.materials)
            std::ranges::transform(heaviest, weights, heaviest.begin(), std::ranges::max);
    }
    std::vector<GroundMaterial> present;
    for (int i = 0; i < ground_material_count; ++i) {
        if (heaviest[i] >= least_pictured_weight) present.push_back(static_cast<GroundMaterial>(i));
    }
    textures.prepare(present, context);
    for (const GroundMaterial material : present)
        landscape.textures[static_cast<int>(material)] = {textures.at(material, context),
                                                          GroundTextures::tile_size(material)};
}

CloudLayer pictured_clouds(const Land& land, const Viewpoint& viewpoint, double camera_height,
                           const glm::dvec3& sun) {
    if (camera_height > highest_clouded_camera) return {};
    const glm::dvec2 place = viewpoint.subject ? from_above(*viewpoint.subject) : viewpoint.place;
    return clouds_over(*land.surface, land.point_at(place), place, sun, land.pictures.clouds,
                       camera_height + cloud_headroom);
}

/// Streams the camera's view. Under a tight budget the ground may come out coarse enough to bury the camera,
/// and `frame` is then lifted out of it.
FrameScene streamed_scene(const Land& land, const std::optional<Scatter>& scatter, const View& view,
                          CameraFrame& frame, const Context& context) {
    const double finest = scatter
                              ? std::min(finest_pictured_spacing, scatter->sizes().low / stone_samples / 2)
                              : finest_pictured_spacing;
    Streamer streamer(land.surface, {.memory_budget = context.memory_budget / 4,
                                     .workers = 0,
                                     .horizon = std::clamp(25 * frame.clearance(), 1e5, 3e6),
                                     .finest_spacing = finest,
                                     .scatter = scatter,
                                     .materials = true});
    Frame drawn = settled_frame(std::move(streamer), view, context);
    if (const std::optional<double> depth = cast_ray(drawn, frame.eye(), view.up))
        frame = {frame.datum(), frame.eye() + view.up * (*depth + eye_height), frame.axes()[0],
                 frame.clearance()};
    return frame_scene(std::move(drawn), frame, context);
}

void add_pictured_stones(Shot& shot, const Scatter& scatter, std::span<const Stone> stones,
                         const Context& context) {
    std::vector<int> used(stones.size());
    std::ranges::transform(stones, used.begin(), &Stone::model);
    add_stones(shot, stones, painted_models(scatter, used, context));
}

}  // namespace

Shot land_shot(const Land& land, const Viewpoint& viewpoint, const Terrain& terrain,
               const GroundTextures& textures, const Context& context) {
    require_memory(context, least_land_shot_bytes, "A picture of the land");
    const PictureParams& params = land.pictures;
    const Datum datum = land.surface->datum();
    const glm::dvec3 place = land.point_at(viewpoint.place);
    const double level = standing_level(terrain, viewpoint.place, viewpoint.clearance, context);
    CameraFrame frame(datum, datum.at_height(place, level + viewpoint.clearance),
                      land.point_at(viewpoint.place + glm::dvec2(1, 0)) - place, viewpoint.clearance);
    const glm::dvec3 aim = aim_of(viewpoint.heading, pitch_of(viewpoint, land, frame));
    const View view = {.eye = frame.eye(),
                       .forward = frame.axes() * aim,
                       .up = frame.axes()[1],
                       // The margin covers ground that its curvature brings into view.
                       .field_of_view = viewpoint.field_of_view + 2,
                       .width = params.pixels.width,
                       .height = params.pixels.height,
                       .error = 2,
                       .texel = 4.5,
                       .jump = INFINITY};
    const bool has_scenery = land.scenery && viewpoint.clearance < highest_scenery_camera;
    const std::optional<Scatter> scatter =
        has_scenery
            ? Scatter(land.scenery(Impostors::without), land.surface, scenery_cache_bytes(context), context)
            : land.scatter;
    FrameScene seen = streamed_scene(land, scatter, view, frame, context);

    const double height = datum.height_of(frame.eye());
    const glm::dvec2 sun =
        params.sun.value_or(glm::dvec2(viewpoint.heading + viewpoint.sun.x, viewpoint.sun.y));
    const double haze_distance =
        land.has_air ? ground_haze_distance * (1 + viewpoint.clearance / haze_depth) : 0;
    Shot shot = {.scene = {std::move(seen.ground)},
                 .camera = Camera{{0, 0, 0}, aim, static_cast<float>(viewpoint.field_of_view)},
                 .pixels = params.pixels,
                 .haze_distance = static_cast<float>(haze_distance),
                 .sky = land.has_air ? Sky::day : Sky::space,
                 .sun = aim_of(sun.x, sun.y)};
    Landscape& landscape = shot.landscape.emplace(
        Landscape{.ground = std::move(seen.covers),
                  .camera_place = viewpoint.place,
                  .camera_height = height,
                  .radius = datum.is_sphere() ? datum.radius : earth_radius,
                  .sea_level = terrain.params().sea_level,
                  .clouds = pictured_clouds(land, viewpoint, height, aim_of(sun.x, sun.y))});
    add_textures(landscape, textures, context);
    if (scatter) add_pictured_stones(shot, *scatter, seen.stones, context);
    return shot;
}

Land with_close_view(Land land, const Terrain& terrain, const Window& window, int texture_pixels) {
    land.window = window;
    land.textures = [=](const Context& context) {
        return texture_pixels > 0 ? paint_all(GroundTextures(terrain, texture_pixels, context), context)
                                  : std::vector<GroundTexture>();
    };
    land.standpoint = [=, pictures = land.pictures](const Context& context) {
        const StandardFloatMode mode;
        const Viewpoint viewpoint = standing_viewpoint(terrain, window, pictures, context);
        return Standpoint{viewpoint.place, viewpoint.heading, viewpoint.pitch};
    };
    return land;
}

}  // namespace tafoni
