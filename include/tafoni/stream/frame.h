// The meshes and geomorph weights that a `Streamer` gives to draw. The ground is a quadtree of tiles, each
// drawn in square pieces that blend from the parent tile's shape to their own. docs/streaming.md shows how.
#pragma once

#include <tafoni/asset/surface.h>
#include <tafoni/scatter/scatter.h>

#include <glm/vec2.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace tafoni {

/// Cells along a side of a tile's mesh, which has a vertex at every other sample. Its textures have every
/// sample.
inline constexpr int mesh_cells = tile_cells / 2;
/// A tile is drawn in 4 x 4 pieces, of this many of its mesh's cells each way.
inline constexpr int piece_cells = 32;
inline constexpr int tile_pieces = mesh_cells / piece_cells;
/// A tile includes a stone if its diameter >= stone_samples * the tile's sample spacing.
inline constexpr double stone_samples = 2;

/// A stone as one tile shows it.
struct TileStone {
    /// The stone, resting on this tile's mesh.
    Stone stone;
    /// The geomorph target: the stone's position on the parent tile's ground.
    glm::dvec3 target = {0, 0, 0};
    bool is_new = false;  ///< The parent tile lacks the stone, so it grows from nothing at `target`.
    /// Where it lies in the tile's mesh, in columns and rows.
    glm::dvec2 at = {0, 0};
};

/// A tile, ready to draw. Cell (c, r) has the triangles (c, r), (c, r + 1), (c + 1, r) and (c + 1, r),
/// (c, r + 1), (c + 1, r + 1), which turn anticlockwise seen from above.
struct TileMesh {
    TileKey key;
    /// Positions are relative to this point. Subtract the eye from it before turning it into floats.
    glm::dvec3 origin = {0, 0, 0};
    Grid<glm::vec3> positions;
    /// Geomorph targets: where each vertex lies on the parent tile's triangles.
    Grid<glm::vec3> targets;
    /// Unshaded sRGB. Alpha is 255 on open water, and 0 elsewhere.
    Image color;
    Image normals;  ///< In the surface's frame, each component mapped from -1..1 to 0..255.
    /// The tile's stones, if there is a scatter, grouped by piece with the pieces in row-major order.
    /// `stone_starts` has the index of each piece's first stone, and then the total.
    std::vector<TileStone> stones;
    std::array<int, tile_pieces* tile_pieces + 1> stone_starts = {};
    /// With `StreamOptions::materials`, the weights at each vertex, if the surface has any.
    Grid<MaterialWeights> materials;
    /// With that option, the water at each vertex. It is empty if the tile has none. Red, green and blue are
    /// 128 + 32 * the current in metres a second, in the surface's frame. Alpha is 32 * sqrt(depth in
    /// metres).
    Image water;
};

/// The unit of drawing: a square of `piece_cells` x `piece_cells` cells of a tile's mesh.
struct Piece {
    std::shared_ptr<const TileMesh> tile;
    /// The tile whose colours and normals to blend from. If it is null, all weights are 1.
    std::shared_ptr<const TileMesh> parent;
    /// The column and row of its first vertex in the tile's mesh.
    glm::ivec2 first = {0, 0};
    /// Geomorph weights at the corners (the first row's ends, then the last row's), and bilinear between. A
    /// vertex lies at its target for 0, and at its position for 1.
    std::array<float, 4> weights = {1, 1, 1, 1};
    /// A box around it, in the surface's frame.
    glm::dvec3 low = {0, 0, 0};
    glm::dvec3 high = {0, 0, 0};
    /// Pieces out of view are coarser, and are there for shadows, reflections and collisions.
    bool in_view = false;
    /// The piece is in view, and is a coarser substitute for the detail that was asked for.
    bool stands_in = false;

    /// Where a vertex is to be drawn, in the surface's frame. Column and row run from 0 to `piece_cells`.
    [[nodiscard]] glm::dvec3 vertex(int column, int row) const;

    /// The stones whose centres lie on the piece. A large one may be in view when the piece is not.
    [[nodiscard]] std::span<const TileStone> stones() const;
    /// Where a stone is to be drawn. A new one has a scale of 0 until the piece begins to blend in.
    [[nodiscard]] Transform transform_of(const TileStone& stone) const;
};

struct Frame {
    /// Unless `coarseness` is infinite, the pieces cover the surface once, out to the horizon, and leave no
    /// gap.
    std::vector<Piece> pieces;
    /// The error of the worst visible piece, as a multiple of what the view allows. It is at most 1 if no
    /// piece has `stands_in`. It is infinite while some ground has no tile at all: at the start, and after a
    /// teleport.
    double coarseness = 0;
    /// Whether another update with the same view would change nothing.
    bool is_settled = false;
    /// The numbers of tiles in memory, and of tiles that are waited for.
    int tiles = 0;
    int pending = 0;
    /// The memory of the tiles, including those being made.
    std::size_t bytes = 0;
    /// Whether it still shows the ground from before `Streamer::replace`.
    bool is_replacing = false;
};

/// The metres along a ray to the first of the frame's triangles, if it meets any. `direction` is of unit
/// length.
std::optional<double> cast_ray(const Frame& frame, const glm::dvec3& origin, const glm::dvec3& direction);

}  // namespace tafoni
