#include "viewer/land_painter.h"

#include <tafoni/core/random.h>

namespace tafoni::viewer {
namespace {

/// A piece's vertices, and a skirt all round. land.vert numbers them alike.
constexpr int grid_side = piece_cells + 3;
constexpr int index_count = 6 * (grid_side - 1) * (grid_side - 1);

/// A tile's textures are kept for so many frames after it was last drawn.
constexpr int kept_frames = 240;

constexpr int noise_side = 32;
/// The shaders' noise repeats within so many metres, so the eye's place in it fits a float.
constexpr double noise_period = 4096;

/// The nearest map of shadows reaches at least so many metres, and so many times the camera's clearance.
constexpr double least_shadow_reach = 10;
constexpr double shadow_clearances = 1.5;

std::vector<std::uint16_t> grid_indices() {
    std::vector<std::uint16_t> indices;
    for (int row = 0; row + 1 < grid_side; ++row) {
        for (int column = 0; column + 1 < grid_side; ++column) {
            for (const int step : {0, grid_side, 1, 1, grid_side, grid_side + 1})
                indices.push_back(static_cast<std::uint16_t>(row * grid_side + column + step));
        }
    }
    return indices;
}

gl::Texture make_noise() {
    std::vector<std::uint32_t> texels(std::size_t{noise_side} * noise_side * noise_side);
    const Random random(0);
    for (int i = 0; i < std::ssize(texels); ++i) texels[i] = static_cast<std::uint32_t>(random.bits(i));
    gl::Texture texture = gl::make_texture(GL_TEXTURE_3D, GL_REPEAT);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, noise_side, noise_side, noise_side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels.data());
    return texture;
}

Outdoors outdoors_of(const View& view, const glm::dvec3& sun, const Land& land) {
    const Datum datum = land.surface->datum();
    const double radius = datum.is_sphere() ? datum.radius : earth_radius;
    return {.view = view,
            .sun = sun,
            .centre = datum.vertical_at(view.eye) * -(radius + datum.height_of(view.eye)),
            .radius = radius,
            .has_air = land.has_air,
            .plane_horizon = datum.is_sphere() ? 0 : LandPainter::horizon};
}

/// It doubles in steps, since shadows shimmer while it changes.
double nearest_shadow_reach(double clearance) {
    const double wanted = shadow_clearances * std::max(clearance, 1.0);
    return least_shadow_reach * std::exp2(std::max(std::ceil(std::log2(wanted / least_shadow_reach)), 0.0));
}

/// Those in view, and those within `reach`, which may reach into it or shade it.
std::vector<StonePainter::Copy> stones_of(const Frame& frame, const glm::dvec3& eye, double reach) {
    std::vector<StonePainter::Copy> copies;
    for (const Piece& piece : frame.pieces) {
        if (!piece.in_view && glm::distance(eye, glm::clamp(eye, piece.low, piece.high)) > reach) continue;
        for (const TileStone& stone : piece.stones())
            copies.push_back({stone.stone.model, piece.transform_of(stone)});
    }
    return copies;
}

/// Tile by tile, and the finest first, since those hide the most.
std::vector<const Piece*> pieces_to_draw(const Frame& frame) {
    std::vector<const Piece*> pieces;
    for (const Piece& piece : frame.pieces) {
        if (piece.in_view) pieces.push_back(&piece);
    }
    std::ranges::stable_sort(pieces, std::greater(), [](const Piece* piece) { return piece->tile->key; });
    return pieces;
}

}  // namespace

LandPainter::LandPainter()
    : ground_({"air.glsl", "land.vert"}, {"air.glsl", "develop.glsl", "outdoors.glsl", "land.frag"}),
      noise_(make_noise()) {
    glBindVertexArray(grid_);
    indices_ = gl::make_buffer<std::uint16_t>(GL_ELEMENT_ARRAY_BUFFER, grid_indices());
}

const LandPainter::Uploaded& LandPainter::upload(const std::shared_ptr<const TileMesh>& tile) {
    if (!uploaded_.contains(tile.get())) {
        uploaded_.emplace(tile.get(),
                          Uploaded{tile, gl::make_texture(tile->positions), gl::make_texture(tile->targets),
                                   gl::make_texture(tile->color, GL_SRGB8_ALPHA8),
                                   gl::make_texture(tile->normals, GL_RGBA8)});
    }
    Uploaded& uploaded = uploaded_.at(tile.get());
    uploaded.last_drawn = frames_;
    return uploaded;
}

void LandPainter::bind_tile(const Piece& piece, const View& view, const Surface& surface) {
    const TileKey& key = piece.tile->key;
    glActiveTexture(GL_TEXTURE0);
    const Uploaded& own = upload(piece.tile);
    const Uploaded& parent = upload(piece.parent ? piece.parent : piece.tile);
    ground_.bind("positions", 0, own.positions);
    ground_.bind("targets", 1, own.targets);
    ground_.bind("colors", 2, own.color);
    ground_.bind("normals", 3, own.normals);
    ground_.bind("parent_colors", 4, parent.color);
    ground_.bind("parent_normals", 5, parent.normals);
    // Subtracted in doubles, so that nothing jitters however far the origin is.
    ground_.set("origin", glm::vec3(piece.tile->origin - view.eye));
    ground_.set("quarter", glm::vec2(key.x & 1, key.z & 1));
    ground_.set("level", static_cast<double>(key.level));
    ground_.set("spacing", surface.spacing(key.level));
}

void LandPainter::draw_pieces(std::span<const Piece* const> pieces, const View& view,
                              const Surface& surface) {
    const TileMesh* bound = nullptr;
    for (const Piece* piece : pieces) {
        if (std::exchange(bound, piece->tile.get()) != piece->tile.get()) bind_tile(*piece, view, surface);
        const auto& weights = piece->weights;
        ground_.set("first", glm::vec2(piece->first));
        ground_.set("weights", glm::vec4(weights[0], weights[1], weights[2], weights[3]));
        glDrawElements(GL_TRIANGLES, index_count, GL_UNSIGNED_SHORT, nullptr);
    }
}

void LandPainter::draw(const Canvas& canvas, const Frame& frame, const Sight& sight, const Land& land,
                       const Display& display) {
    const View& view = sight.view;
    ++frames_;
    std::erase_if(uploaded_, [&](const auto& entry) {
        return entry.second.tile.expired() || frames_ - entry.second.last_drawn > kept_frames;
    });
    const Outdoors outdoors = outdoors_of(view, sight.sun, land);
    const double near = nearest_shadow_reach(sight.clearance);
    const std::vector<StonePainter::Copy> copies =
        stones_of(frame, view.eye, StonePainter::shadow_reach(near));
    stones_.cast_shadows(copies, outdoors, near);
    canvas.begin();
    stones_.draw(copies, outdoors, display);

    glBindVertexArray(grid_);
    glEnable(GL_CULL_FACE);
    outdoors.apply(ground_);
    stones_.shade(ground_);
    ground_.bind("noise", 6, noise_, GL_TEXTURE_3D);
    ground_.set("noise_origin", glm::vec3(glm::mod(view.eye, noise_period)));
    ground_.set("time", std::fmod(sight.time, noise_period));
    ground_.set("level_colors", static_cast<int>(display.level_colors));
    const std::vector<const Piece*> pieces = pieces_to_draw(frame);
    gl::fill_and_ink(ground_, display.wireframe, [&] { draw_pieces(pieces, view, *land.surface); });
    sky_.draw(outdoors);
}

}  // namespace tafoni::viewer
