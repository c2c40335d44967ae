#include "viewer/land_renderer.h"

#include <tafoni/core/random.h>

namespace tafoni::viewer {
namespace {

/// Vertices along one side of a piece's grid: `piece_cells` + 1, and one at each end for the skirt (a lowered
/// rim that hides cracks). land.vert must number them the same way.
constexpr int grid_side = piece_cells + 3;
constexpr int index_count = 6 * (grid_side - 1) * (grid_side - 1);

/// A tile's textures stay cached for this many frames after it was last drawn.
constexpr int gpu_tile_cache_frames = 240;

constexpr int noise_side = 32;  ///< Texels along each axis of the noise texture.
/// The shaders' noise repeats after this many metres. The eye's position is passed modulo this, so that it
/// keeps its precision as a float.
constexpr double noise_period = 4096;

/// The first shadow cascade's radius is at least `min_cascade_radius` metres, and at least
/// `cascade_radius_per_clearance` times the camera's height above the ground.
constexpr double min_cascade_radius = 10;
constexpr double cascade_radius_per_clearance = 1.5;

/// Two triangles for each cell of the grid, whose vertices are numbered row by row.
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

/// The sky and lighting of this view. Flat terrain is taken to lie on a sphere of the Earth's size.
SkyEnvironment environment_of(const View& view, const glm::dvec3& sun, const Land& land) {
    const Datum datum = land.surface->datum();
    const double radius = datum.is_sphere() ? datum.radius : earth_radius;
    return {.view = view,
            .sun = sun,
            .planet_centre = datum.vertical_at(view.eye) * -(radius + datum.height_of(view.eye)),
            .planet_radius = radius,
            .has_air = land.has_air,
            .plane_horizon = datum.is_sphere() ? 0 : LandRenderer::horizon};
}

/// The radius changes only by doubling, since shadows shimmer whenever it changes.
double first_cascade_radius(double clearance) {
    const double wanted = cascade_radius_per_clearance * std::max(clearance, 1.0);
    return min_cascade_radius * std::exp2(std::max(std::ceil(std::log2(wanted / min_cascade_radius)), 0.0));
}

/// The stones of the pieces in view, and of pieces within `range`, whose stones may extend or cast shadows
/// into view.
std::vector<StoneRenderer::ModelInstance> stones_of(const Frame& frame, const glm::dvec3& eye, double range) {
    std::vector<StoneRenderer::ModelInstance> instances;
    for (const Piece& piece : frame.pieces) {
        if (!piece.in_view && glm::distance(eye, glm::clamp(eye, piece.low, piece.high)) > range) continue;
        for (const TileStone& stone : piece.stones())
            instances.push_back({stone.stone.model, piece.transform_of(stone)});
    }
    return instances;
}

/// The pieces in view, grouped by tile. The finest come first, since they are nearest and occlude the most.
std::vector<const Piece*> pieces_to_draw(const Frame& frame) {
    std::vector<const Piece*> pieces;
    for (const Piece& piece : frame.pieces) {
        if (piece.in_view) pieces.push_back(&piece);
    }
    std::ranges::stable_sort(pieces, std::greater(), [](const Piece* piece) { return piece->tile->key; });
    return pieces;
}

}  // namespace

LandRenderer::LandRenderer()
    : program_({"atmosphere.glsl", "land.vert"}, {"atmosphere.glsl", "tone_mapping.glsl", "specular.glsl",
                                                  "outdoor_lighting.glsl", "land.frag"}),
      noise_(make_noise()) {
    glBindVertexArray(grid_);
    indices_ = gl::make_buffer<std::uint16_t>(GL_ELEMENT_ARRAY_BUFFER, grid_indices());
}

const LandRenderer::GpuTile& LandRenderer::upload(const std::shared_ptr<const TileMesh>& tile) {
    if (!gpu_tiles_.contains(tile.get())) {
        gpu_tiles_.emplace(tile.get(),
                           GpuTile{tile, gl::make_texture(tile->positions), gl::make_texture(tile->targets),
                                   gl::make_texture(tile->color, GL_SRGB8_ALPHA8),
                                   gl::make_texture(tile->normals, GL_RGBA8)});
    }
    GpuTile& gpu_tile = gpu_tiles_.at(tile.get());
    gpu_tile.last_drawn = frame_count_;
    return gpu_tile;
}

void LandRenderer::bind_tile(const Piece& piece, const View& view, const Surface& surface) {
    const TileKey& key = piece.tile->key;
    glActiveTexture(GL_TEXTURE0);
    const GpuTile& own = upload(piece.tile);
    const GpuTile& parent = upload(piece.parent ? piece.parent : piece.tile);
    program_.bind("positions", 0, own.positions);
    program_.bind("targets", 1, own.targets);
    program_.bind("colors", 2, own.color);
    program_.bind("normals", 3, own.normals);
    program_.bind("parent_colors", 4, parent.color);
    program_.bind("parent_normals", 5, parent.normals);
    // Camera-relative rendering: subtracting in doubles prevents jitter far from the origin.
    program_.set("origin", glm::vec3(piece.tile->origin - view.eye));
    // The quarter of the parent tile that this tile covers.
    program_.set("quadrant", glm::vec2(key.x & 1, key.z & 1));
    program_.set("level", static_cast<double>(key.level));
    program_.set("spacing", surface.spacing(key.level));
}

void LandRenderer::draw_pieces(std::span<const Piece* const> pieces, const View& view,
                               const Surface& surface) {
    const TileMesh* bound = nullptr;
    for (const Piece* piece : pieces) {
        if (std::exchange(bound, piece->tile.get()) != piece->tile.get()) bind_tile(*piece, view, surface);
        const auto& weights = piece->weights;
        program_.set("first_vertex", glm::vec2(piece->first));
        program_.set("weights", glm::vec4(weights[0], weights[1], weights[2], weights[3]));
        glDrawElements(GL_TRIANGLES, index_count, GL_UNSIGNED_SHORT, nullptr);
    }
}

void LandRenderer::draw(const RenderTarget& target, const Frame& frame, const FrameCamera& frame_camera,
                        const Land& land, const DisplaySettings& display) {
    const View& view = frame_camera.view;
    ++frame_count_;
    std::erase_if(gpu_tiles_, [&](const auto& entry) {
        return entry.second.tile.expired() || frame_count_ - entry.second.last_drawn > gpu_tile_cache_frames;
    });
    const SkyEnvironment environment = environment_of(view, frame_camera.sun, land);
    const double first_radius = first_cascade_radius(frame_camera.clearance);
    const std::vector<StoneRenderer::ModelInstance> instances =
        stones_of(frame, view.eye, StoneRenderer::shadow_range(first_radius));
    stones_.cast_shadows(instances, environment, first_radius);
    target.begin();
    stones_.draw(instances, environment, display);

    glBindVertexArray(grid_);
    glEnable(GL_CULL_FACE);
    environment.apply(program_);
    stones_.bind_shadows(program_);
    program_.bind("noise", 6, noise_, GL_TEXTURE_3D);
    program_.set("noise_origin", glm::vec3(glm::mod(view.eye, noise_period)));
    // The waves scroll the tiling noise, so the time wraps with it.
    program_.set("time", std::fmod(frame_camera.time, noise_period));
    program_.set("level_colors", static_cast<int>(display.level_colors));
    const std::vector<const Piece*> pieces = pieces_to_draw(frame);
    gl::draw_with_wireframe(program_, display.wireframe, [&] { draw_pieces(pieces, view, *land.surface); });
    sky_.draw(environment);
}

}  // namespace tafoni::viewer
