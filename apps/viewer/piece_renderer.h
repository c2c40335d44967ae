// Draws the pieces of a streamed frame as instances of one grid, with any program that has piece.glsl.
#pragma once

#include "stream/horizon_map.h"
#include "viewer/shadow_cascades.h"
#include "viewer/tile_arrays.h"

namespace tafoni::viewer {

class PieceRenderer {
public:
    PieceRenderer();

    /// Takes in a frame's pieces, which are then drawn in this order until the next call.
    void update(std::span<const Piece* const> pieces, const stream::HorizonMap& skyline,
                const glm::dvec3& eye, const Surface& surface);

    void draw_in_view(gl::Program& program) const;
    /// Whether a tile in view has any water.
    [[nodiscard]] bool has_water() const { return has_water_; }
    /// The pieces that can shade the map, in view or not, with as few triangles as it can show.
    void draw_casters(gl::Program& program, const ShadowView& map) const;

private:
    /// Grid i has every 2^i-th vertex.
    static constexpr int grid_count = 6;
    /// The metres by which each grid departs from a piece's full mesh.
    using GridErrors = std::array<float, grid_count>;
    using TileErrors = std::array<GridErrors, std::size_t{tile_pieces} * tile_pieces>;

    /// The attributes of piece.glsl.
    struct GpuPiece {
        glm::vec4 origin_spacing;
        glm::vec4 first_vertices;
        glm::vec4 corner_weights;
        glm::vec4 tile_numbers;
    };

    struct Caster {
        GpuPiece piece;
        /// Its bounding sphere, relative to the eye.
        glm::dvec3 centre;
        double radius;
        GridErrors errors;
    };

    void measure_errors(const TileMesh& tile);
    [[nodiscard]] GpuPiece gpu_piece(const Piece& piece, const glm::dvec3& eye, const Surface& surface) const;
    void draw(gl::Program& program, const std::vector<GpuPiece>& pieces, int grid) const;

    TileArrays tiles_;
    std::map<int, TileErrors> errors_;  ///< By the tile's layer.
    gl::VertexArray vertices_;
    gl::Buffer indices_;
    gl::Buffer instances_;
    std::array<std::size_t, grid_count + 1> grid_starts_ = {};  ///< In triangles.
    std::array<std::vector<GpuPiece>, 2> in_view_;              ///< By grid.
    bool has_water_ = false;
    std::vector<Caster> casters_;
};

}  // namespace tafoni::viewer
