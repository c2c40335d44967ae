#include "viewer/piece_renderer.h"

namespace tafoni::viewer {
namespace {

/// The ground in a shadow map is within this many texels of the ground that is seen.
constexpr double caster_error_texels = 5;
/// A piece whose coarser grid is within this share of a sample's spacing is open water, and is drawn with it.
constexpr double level_error = 1e-3;

/// Two triangles for each cell, and for a skirt (a lowered rim that hides cracks) one cell wide. piece.glsl
/// must number the vertices in the same way.
void append_grid(std::vector<Triangle>& triangles, std::uint32_t cells) {
    const std::uint32_t side = cells + 3;
    for (std::uint32_t row = 0; row + 1 < side; ++row) {
        for (std::uint32_t first = row * side; first + 1 < (row + 1) * side; ++first)
            triangles.insert(triangles.end(),
                             {{first, first + side, first + 1}, {first + 1, first + side, first + side + 1}});
    }
}

/// The farthest that a piece's mesh moves when its vertices go from `stride` apart to twice that.
float halving_error(const Grid<glm::vec3>& positions, const glm::ivec2& first, int stride) {
    float worst = 0;
    for (int row = first.y; row <= first.y + piece_cells; row += stride) {
        for (int column = first.x; column <= first.x + piece_cells; column += stride) {
            const glm::ivec2 along = {column & stride, -(row & stride)};
            const glm::vec3 ends =
                positions(column + along.x, row + along.y) + positions(column - along.x, row - along.y);
            worst = std::max(worst, glm::distance(positions(column, row), ends / 2.0F));
        }
    }
    return worst;
}

bool has_wet_tile(const Piece& piece) {
    return piece.tile->water.size() > 0 || (piece.parent && piece.parent->water.size() > 0);
}

}  // namespace

PieceRenderer::PieceRenderer() {
    std::vector<Triangle> triangles;
    for (int grid = 0; grid < grid_count; ++grid) {
        append_grid(triangles, piece_cells >> grid);
        grid_starts_[grid + 1] = triangles.size();
    }
    glBindVertexArray(vertices_);
    indices_ = gl::make_buffer<Triangle>(GL_ELEMENT_ARRAY_BUFFER, triangles);
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    for (GLuint i = 0; i < 4; ++i) gl::add_instance_attribute(i, 4, sizeof(GpuPiece), i * sizeof(glm::vec4));
}

PieceRenderer::GpuPiece PieceRenderer::gpu_piece(const Piece& piece, const glm::dvec3& eye,
                                                 const Surface& surface) const {
    const TileKey& key = piece.tile->key;
    const glm::ivec2 in_parent = (glm::ivec2(key.x & 1, key.z & 1) * mesh_cells + piece.first) / 2;
    const auto [a, b, c, d] = piece.weights;
    // Camera-relative rendering: subtracting in doubles prevents jitter far from the origin.
    return {{piece.tile->origin - eye, surface.spacing(key.level)},
            {piece.first, in_parent},
            {a, b, c, d},
            {tiles_.layer_of(*piece.tile), tiles_.layer_of(piece.parent ? *piece.parent : *piece.tile),
             key.level, has_wet_tile(piece)}};
}

void PieceRenderer::measure_errors(const TileMesh& tile) {
    TileErrors& of_tile = errors_[tiles_.layer_of(tile)];
    for (int i = 0; i < tile_pieces * tile_pieces; ++i) {
        const glm::ivec2 first = glm::ivec2(i % tile_pieces, i / tile_pieces) * piece_cells;
        GridErrors& errors = of_tile[i] = {};
        for (int grid = 1; grid < grid_count; ++grid)
            errors[grid] = std::max(errors[grid - 1], halving_error(tile.positions, first, 1 << (grid - 1)));
    }
}

void PieceRenderer::update(std::span<const Piece* const> pieces, const stream::HorizonMap& skyline,
                           const glm::dvec3& eye, const Surface& surface) {
    for (const TileMesh* tile : tiles_.update(pieces)) measure_errors(*tile);
    casters_.clear();
    for (std::vector<GpuPiece>& of_grid : in_view_) of_grid.clear();
    has_water_ = false;
    for (const Piece* piece : pieces) {
        const GpuPiece drawn = gpu_piece(*piece, eye, surface);
        const glm::ivec2 place = piece->first / piece_cells;
        casters_.push_back({drawn, (piece->low + piece->high) / 2.0 - eye,
                            glm::distance(piece->low, piece->high) / 2,
                            errors_.at(tiles_.layer_of(*piece->tile))[place.y * tile_pieces + place.x]});
        if (!piece->in_view || skyline.hides(*piece)) continue;
        in_view_[casters_.back().errors[1] < level_error * drawn.origin_spacing.w && has_wet_tile(*piece) ? 1
                                                                                                          : 0]
            .push_back(drawn);
        has_water_ = has_water_ || has_wet_tile(*piece);
    }
}

void PieceRenderer::draw(gl::Program& program, const std::vector<GpuPiece>& pieces, int grid) const {
    if (pieces.empty()) return;
    tiles_.bind(program, tile_unit);
    program.set("stride", 1 << grid);
    glBindVertexArray(vertices_);
    gl::stream_instances(instances_, pieces);
    gl::draw_triangles(grid_starts_[grid], grid_starts_[grid + 1] - grid_starts_[grid], pieces.size());
}

void PieceRenderer::draw_in_view(gl::Program& program) const {
    for (int grid = 0; grid < std::ssize(in_view_); ++grid) draw(program, in_view_[grid], grid);
}

void PieceRenderer::draw_casters(gl::Program& program, const ShadowView& map) const {
    std::array<std::vector<GpuPiece>, grid_count> by_stride;
    for (const Caster& caster : casters_) {
        if (caster.radius < map.texel || !map.is_shaded_by(caster.centre, caster.radius)) continue;
        const auto grid = std::ranges::upper_bound(caster.errors, caster_error_texels * map.texel) -
                          caster.errors.begin() - 1;
        by_stride[grid].emplace_back(caster.piece).tile_numbers.w = caster.errors[grid];
    }
    for (int i = 0; i < grid_count; ++i) draw(program, by_stride[i], i);
}

}  // namespace tafoni::viewer
