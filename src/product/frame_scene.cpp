#include "product/frame_scene.h"

#include "core/vector_math.h"
#include "core/work.h"
#include "product/viewpoint.h"
#include "stream/horizon_map.h"

#include <map>

namespace tafoni {
namespace {

/// Under a very high camera the drawn radius is this many times its height, so that a wide window stays in
/// sight.
constexpr double least_radius_in_clearances = 300;
/// Land and stones out of view are kept if they are this near, in metres, for their shadows.
constexpr double shadow_casting_reach = 4000;
constexpr double stone_shadow_reach = 60;
constexpr int hidden_stride = 4;

/// Every vertex has the normal +Y and the tangent +X, so that a tile's normal map serves as it is, but for
/// its axes. Only every `stride`th vertex is used.
void append_piece(Mesh& mesh, const Piece& piece, int stride, const CameraFrame& frame) {
    const std::uint32_t side = piece_cells / stride + 1;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const glm::ivec2 at = glm::ivec2(i % side, i / side) * stride;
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

Node tile_node(std::span<const Piece> pieces, const CameraFrame& frame, const stream::HorizonMap& skyline) {
    const std::shared_ptr<const TileMesh>& tile = pieces.front().tile;
    Mesh mesh;
    // Hidden ground only casts shadows.
    for (const Piece& piece : pieces)
        append_piece(mesh, piece, skyline.hides(piece) ? hidden_stride : 1, frame);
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

std::vector<std::vector<Piece>> pictured_pieces_by_tile(const Frame& drawn, const CameraFrame& frame) {
    std::map<TileKey, std::vector<Piece>> pieces_of_tiles;
    for (const Piece& piece : drawn.pieces) {
        if (piece.in_view || distance_to(piece, frame.eye()) < shadow_casting_reach + 3 * frame.clearance())
            pieces_of_tiles[piece.tile->key].emplace_back(piece).parent.reset();
    }
    std::vector<std::vector<Piece>> tiles;
    tiles.reserve(pieces_of_tiles.size());
    for (auto& [key, pieces] : pieces_of_tiles) tiles.push_back(std::move(pieces));
    return tiles;
}

std::vector<Stone> pictured_stones(const Frame& drawn, const CameraFrame& frame,
                                   const stream::HorizonMap& skyline) {
    std::vector<Stone> stones;
    for (const Piece& piece : drawn.pieces) {
        if (!piece.in_view && distance_to(piece, frame.eye()) > stone_shadow_reach) continue;
        for (const TileStone& each : piece.stones()) {
            if (skyline.hides(each.stone.transform.translation, 1.5 * each.stone.transform.scale)) continue;
            Stone stone = each.stone;
            stone.transform = frame.transform(piece.transform_of(each));
            const double radius = stone.transform.scale;
            // What the camera would stand in is left out.
            const bool is_in_the_way = radius > 0.6 && math::length(stone.transform.translation) <
                                                           std::min(radius, 4.0) + eye_height;
            if (radius > 0 && !is_in_the_way) stones.push_back(stone);
        }
    }
    return stones;
}

}  // namespace

CameraFrame::CameraFrame(const Datum& datum, const glm::dvec3& eye, const glm::dvec3& eastwards,
                         double clearance)
    : datum_(datum),
      eye_(eye),
      clearance_(clearance),
      curvature_(datum.is_sphere() ? 0 : 1 / std::max(earth_radius, least_radius_in_clearances * clearance)) {
    const glm::dvec3 up = datum.vertical_at(eye);
    const glm::dvec3 east = perpendicular_to(up, eastwards);
    axes_ = {east, up, math::cross(east, up)};
    to_picture_ = math::quaternion_of(glm::transpose(axes_));
}

glm::dvec3 CameraFrame::point(const glm::dvec3& position) const {
    glm::dvec3 seen = (position - eye_) * axes_;
    seen.y -= (seen.x * seen.x + seen.z * seen.z) * curvature_ / 2;
    return seen;
}

Transform CameraFrame::transform(const Transform& placed) const {
    return {point(placed.translation), to_picture_ * placed.rotation, placed.scale};
}

FrameScene frame_scene(Frame drawn, const CameraFrame& frame, const Context& context) {
    const stream::HorizonMap skyline(drawn, frame.eye(), frame.datum());
    std::vector<std::vector<Piece>> tiles = pictured_pieces_by_tile(drawn, frame);
    FrameScene scene = {std::vector<Node>(tiles.size()), std::vector<Landscape::Cover>(tiles.size()),
                        pictured_stones(drawn, frame, skyline)};
    drawn = {};
    parallel_for(context, tiles.size(), [&](std::size_t i) {
        const TileMesh& tile = *tiles[i].front().tile;
        scene.ground[i] = tile_node(tiles[i], frame, skyline);
        scene.covers[i] = {tile.materials, tile.water};
        tiles[i].clear();
    });
    return scene;
}

}  // namespace tafoni
