#include "viewer/piece_renderer.h"

namespace tafoni::viewer {
namespace {

/// The ground's cells in a shadow map are at least this many texels wide.
constexpr double least_cell_texels = 14;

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

void PieceRenderer::update(std::span<const Piece* const> pieces, const stream::HorizonMap& skyline,
                           const glm::dvec3& eye, const Surface& surface) {
    tiles_.update(pieces);
    casters_.clear();
    in_view_.clear();
    has_water_ = false;
    for (const Piece* piece : pieces) {
        const GpuPiece drawn = gpu_piece(*piece, eye, surface);
        casters_.push_back(
            {drawn, (piece->low + piece->high) / 2.0 - eye, glm::distance(piece->low, piece->high) / 2});
        if (!piece->in_view || skyline.hides(*piece)) continue;
        in_view_.push_back(drawn);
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

void PieceRenderer::draw_casters(gl::Program& program, const ShadowView& map) const {
    std::array<std::vector<GpuPiece>, grid_count> by_stride;
    for (const Caster& caster : casters_) {
        if (caster.radius < map.texel || !map.is_shaded_by(caster.centre, caster.radius)) continue;
        const double cell = 2.0 * caster.piece.origin_spacing.w;
        const int halvings = static_cast<int>(std::ceil(std::log2(least_cell_texels * map.texel / cell)));
        by_stride[std::clamp(halvings, 1, grid_count - 1)].push_back(caster.piece);
    }
    for (int i = 0; i < grid_count; ++i) draw(program, by_stride[i], i);
}

}  // namespace tafoni::viewer
