#include "product/land_shot.h"

#include <tafoni/scatter/layers.h>
#include <tafoni/stream/streamer.h>

#include "asset/clouds.h"
#include "core/math.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/outlines.h"
#include "platform/float_mode.h"
#include "terrain/previews.h"

#include <map>

namespace tafoni {
namespace {

/// Flat terrain is drawn as if on a sphere of this radius, as the viewer draws it. Under a very high
/// camera the radius is this many times its height, so that a wide window stays in sight.
constexpr double drawn_earth_radius = 6371000;
constexpr double least_radius_in_clearances = 300;
/// The metres of air that hide half of what lies behind, seen from the ground.
constexpr double ground_haze_distance = 38000;
/// Haze lies low, so that distance grows by as much again for each of these metres of the camera's height.
constexpr double haze_depth = 1400;
/// The sun's azimuth from the camera's heading, and its elevation: light from the side models the land best.
constexpr glm::dvec2 default_sun = {-100, 31};
constexpr double finest_pictured_spacing = 0.1;
/// A material's textures are painted only if it is this heavy somewhere, out of 255.
constexpr int least_pictured_weight = 100;
/// Clouds stay this many metres above a camera, so that they hide no land. A higher one sees none.
constexpr double cloud_headroom = 1200;
constexpr double highest_clouded_camera = 9000;
/// Land and stones out of view are kept if they are this near, in metres, for their shadows.
constexpr double shadow_casting_reach = 4000;
constexpr double stone_shadow_reach = 60;

/// The picture's coordinates: the camera is at the origin, with X east and Y up.
class CameraFrame {
public:
    CameraFrame(const Datum& datum, const glm::dvec3& eye, const glm::dvec3& eastwards, double clearance)
        : eye_(eye),
          curvature_(datum.is_sphere()
                         ? 0
                         : 1 / std::max(drawn_earth_radius, least_radius_in_clearances * clearance)) {
        const glm::dvec3 up = datum.vertical_at(eye);
        const glm::dvec3 east = perpendicular_to(up, eastwards);
        axes_ = {east, up, math::cross(east, up)};
        to_picture_ = math::quaternion_of(glm::transpose(axes_));
    }

    [[nodiscard]] const glm::dvec3& eye() const { return eye_; }
    [[nodiscard]] const glm::dmat3& axes() const { return axes_; }

    [[nodiscard]] glm::dvec3 point(const glm::dvec3& position) const {
        glm::dvec3 seen = (position - eye_) * axes_;
        seen.y -= (seen.x * seen.x + seen.z * seen.z) * curvature_ / 2;
        return seen;
    }
    [[nodiscard]] Transform transform(const Transform& placed) const {
        return {point(placed.translation), to_picture_ * placed.rotation, placed.scale};
    }

private:
    glm::dvec3 eye_;
    double curvature_;  ///< That is added to flat terrain, per metre.
    glm::dmat3 axes_;
    glm::dquat to_picture_;
};

/// Every vertex has the normal +Y and the tangent +X, so that a tile's normal map serves as it is, but for
/// its axes.
void append_piece(Mesh& mesh, const Piece& piece, const CameraFrame& frame) {
    constexpr std::uint32_t side = piece_cells + 1;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const glm::ivec2 at = {i % side, i / side};
        mesh.positions.emplace_back(frame.point(piece.vertex(at.x, at.y)));
        mesh.uvs.push_back((2.0F * glm::vec2(piece.first + at) + 0.5F) / (tile_cells + 1.0F));
        const std::uint32_t last = first + i;
        if (at.x > 0 && at.y > 0)
            mesh.triangles.insert(mesh.triangles.end(),
                                  {{last - side - 1, last - 1, last - side}, {last - side, last - 1, last}});
    }
    mesh.normals.resize(mesh.positions.size(), {0, 1, 0});
    mesh.tangents.resize(mesh.positions.size(), {1, 0, 0, 1});
}

Node tile_node(std::span<const Piece* const> pieces, const CameraFrame& frame) {
    const std::shared_ptr<const TileMesh>& tile = pieces.front()->tile;
    Mesh mesh;
    for (const Piece* piece : pieces) append_piece(mesh, *piece, frame);
    Image normals = tile->normals;
    for (Pixel& pixel : normals) {
        const glm::ivec3 code =
            glm::clamp((glm::dvec3(pixel.red, pixel.green, pixel.blue) - 127.5) * frame.axes(), -127.0,
                       127.0) +
            128.0;
        pixel = {static_cast<std::uint8_t>(code.x), static_cast<std::uint8_t>(256 - code.z),
                 static_cast<std::uint8_t>(code.y), 255};
    }
    const Material material = {.albedo = std::make_shared<const Image>(tile->color),
                               .normal = std::make_shared<const Image>(std::move(normals))};
    return {"ground", std::make_shared<const Mesh>(std::move(mesh)),
            std::make_shared<const Material>(material)};
}

double distance_to(const Piece& piece, const glm::dvec3& eye) {
    return math::distance(eye, glm::clamp(eye, piece.low, piece.high));
}

void add_ground(Shot& shot, Landscape& landscape, const Frame& drawn, const CameraFrame& frame,
                double clearance, const Context& context) {
    std::map<TileKey, std::vector<const Piece*>> pieces_of_tiles;
    for (const Piece& piece : drawn.pieces) {
        if (piece.in_view || distance_to(piece, frame.eye()) < shadow_casting_reach + 3 * clearance)
            pieces_of_tiles[piece.tile->key].push_back(&piece);
    }
    const std::vector<std::pair<TileKey, std::vector<const Piece*>>> tiles(pieces_of_tiles.begin(),
                                                                           pieces_of_tiles.end());
    shot.scene.nodes.resize(tiles.size());
    landscape.ground.resize(tiles.size());
    parallel_for(context, tiles.size(), [&](std::size_t i) {
        const TileMesh& tile = *tiles[i].second.front()->tile;
        shot.scene.nodes[i] = tile_node(tiles[i].second, frame);
        landscape.ground[i] = {tile.materials, tile.water};
    });
}

void add_pictured_stones(Shot& shot, const Frame& drawn, const CameraFrame& frame, const Scatter& scatter,
                         const Context& context) {
    std::vector<Stone> stones;
    std::vector<int> used;
    for (const Piece& piece : drawn.pieces) {
        if (!piece.in_view && distance_to(piece, frame.eye()) > stone_shadow_reach) continue;
        for (const TileStone& each : piece.stones()) {
            Stone stone = each.stone;
            stone.transform = frame.transform(piece.transform_of(each));
            const double radius = stone.transform.scale;
            // What the camera would stand in is left out.
            const bool is_in_the_way = radius > 0.6 && math::length(stone.transform.translation) <
                                                           std::min(radius, 4.0) + eye_height;
            if (radius <= 0 || is_in_the_way) continue;
            stones.push_back(stone);
            used.push_back(stone.model);
        }
    }
    add_stones(shot, stones, painted_models(scatter, used, context));
}

/// Makes the view's tiles on all of the context's threads.
const Frame& settled_frame(Streamer& streamer, const View& view, const Context& context) {
    while (streamer.update(view).pending > 0) {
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

}  // namespace

Shot land_shot(const Land& land, const Viewpoint& viewpoint, const Terrain& terrain,
               const GroundTextures& textures, const Context& context) {
    require_memory(context, least_land_shot_bytes, "A picture of the land");
    const PictureParams& params = land.pictures;
    const Datum datum = land.surface->datum();
    const glm::dvec3 place = land.point_at(viewpoint.place);
    const double height =
        standing_level(terrain, viewpoint.place, viewpoint.clearance, context) + viewpoint.clearance;
    const CameraFrame frame(datum, datum.at_height(place, height),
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
                       .texel = 3.5,
                       .jump = INFINITY};

    // From so high, a tree would be smaller than a pixel.
    const bool has_scenery = land.scenery && viewpoint.clearance < 6000;
    const std::optional<Scatter> scatter = has_scenery ? land.scenery(context) : land.scatter;
    const double finest = scatter
                              ? std::min(finest_pictured_spacing, scatter->sizes().low / stone_samples / 2)
                              : finest_pictured_spacing;
    Streamer streamer(land.surface, {.memory_budget = context.memory_budget / 4,
                                     .workers = 0,
                                     .horizon = std::clamp(25 * viewpoint.clearance, 1e5, 3e6),
                                     .finest_spacing = finest,
                                     .scatter = scatter,
                                     .materials = true});
    const Frame& drawn = settled_frame(streamer, view, context);

    const glm::dvec2 sun = params.sun.value_or(glm::dvec2(viewpoint.heading + default_sun.x, default_sun.y));
    Landscape landscape = {.camera_place = viewpoint.place,
                           .camera_height = height,
                           .radius = datum.is_sphere() ? datum.radius : drawn_earth_radius,
                           .clouds = pictured_clouds(land, viewpoint, height, aim_of(sun.x, sun.y))};
    Shot shot = {.camera = Camera{{0, 0, 0}, aim, static_cast<float>(viewpoint.field_of_view)},
                 .pixels = params.pixels,
                 .haze_distance = land.has_air ? static_cast<float>(ground_haze_distance *
                                                                    (1 + viewpoint.clearance / haze_depth))
                                               : 0,
                 .sky = land.has_air ? Sky::day : Sky::space,
                 .sun = aim_of(sun.x, sun.y)};
    add_ground(shot, landscape, drawn, frame, viewpoint.clearance, context);
    add_textures(landscape, textures, context);
    shot.landscape = std::move(landscape);
    if (scatter) add_pictured_stones(shot, drawn, frame, *scatter, context);
    return shot;
}

Land with_close_view(Land land, const Terrain& terrain, const Window& window, int texture_pixels) {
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
