#include "viewer/land_painter.h"

#include <tafoni/core/random.h>

#include "core/math.h"

#include <glm/ext/matrix_transform.hpp>

namespace tafoni::viewer {
namespace {

/// A piece's vertices, and a skirt all round. land.vert numbers them alike.
constexpr int grid_side = piece_cells + 3;
constexpr int index_count = 6 * (grid_side - 1) * (grid_side - 1);

constexpr int kept_frames = 240;

constexpr int noise_side = 32;
/// The shaders' noise repeats within so many metres, so the eye's place in it fits a float.
constexpr double noise_period = 4096;

constexpr double earth_radius = 6371000;
/// Metres over which the Earth's air thins by a factor of e.
constexpr double earth_air_height = 8000;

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

/// The uniforms of air.glsl. All places count from the eye.
void set_air(gl::Program& program, const View& view, const Country& country, const Display& display) {
    const Datum datum = country.land.surface->datum();
    const double radius = datum.is_sphere() ? datum.radius : earth_radius;
    const double height = height_of(datum, view.eye);
    const double air_height = earth_air_height * std::clamp(std::sqrt(radius / earth_radius), 0.04, 2.0);
    const double half_height = std::tan(math::radians(view.field_of_view / 2));
    program.use();
    program.set("to_eye", glm::mat4(glm::lookAt(glm::dvec3(0), view.forward, view.up)));
    program.set("half_view", glm::vec2(half_height * view.width / view.height, half_height));
    program.set("pixel_angle", 2 * half_height / view.height);
    program.set("centre", glm::vec3(vertical_at(datum, view.eye) * -(radius + height)));
    program.set("radius", radius);
    program.set("plane_horizon", datum.is_sphere() ? 0 : LandPainter::horizon);
    program.set("air", country.land.has_air ? 1.0 : 0.0);
    program.set("air_height", air_height);
    program.set("sun", glm::vec3(display.sun(country.heading, vertical_at(datum, country.land.place))));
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
    : ground_({"air.glsl", "land.vert"}, {"air.glsl", "develop.glsl", "land.frag"}),
      sky_({"sky.vert"}, {"air.glsl", "develop.glsl", "sky.frag"}),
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

void LandPainter::draw(const Frame& frame, const View& view, const Country& country, const Display& display,
                       double time) {
    ++frames_;
    std::erase_if(uploaded_, [&](const auto& entry) {
        return entry.second.tile.expired() || frames_ - entry.second.last_drawn > kept_frames;
    });
    glBindVertexArray(grid_);
    glEnable(GL_CULL_FACE);

    set_air(ground_, view, country, display);
    ground_.bind("noise", 6, noise_, GL_TEXTURE_3D);
    ground_.set("noise_origin", glm::vec3(glm::mod(view.eye, noise_period)));
    ground_.set("time", std::fmod(time, noise_period));
    ground_.set("level_colors", static_cast<int>(display.level_colors));
    const std::vector<const Piece*> pieces = pieces_to_draw(frame);
    gl::fill_and_ink(ground_, display.wireframe, [&] { draw_pieces(pieces, view, *country.land.surface); });

    set_air(sky_, view, country, display);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace tafoni::viewer
