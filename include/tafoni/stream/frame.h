// What a streamer gives to draw. docs/streaming.md shows how.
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

/// A tile's mesh has a vertex at every other sample. Its pictures have them all.
inline constexpr int mesh_cells = tile_cells / 2;
/// A tile is drawn in 4 x 4 pieces, of so many of its mesh's cells each way.
inline constexpr int piece_cells = 32;
inline constexpr int tile_pieces = mesh_cells / piece_cells;
/// A tile shows the stones that are at least so many of its samples across.
inline constexpr double stone_samples = 2;

/// A stone as one tile shows it.
struct TileStone {
    /// Bedded in the tile's mesh.
    Stone stone;
    /// Where the parent tile has it. One that is new grows from here, which is on the parent's ground.
    glm::dvec3 target = {0, 0, 0};
    bool is_new = false;
    /// Where it lies in the tile's mesh, in columns and rows.
    glm::dvec2 at = {0, 0};
};

/// A tile, ready to draw. Cell (c, r) has the triangles (c, r), (c, r + 1), (c + 1, r) and (c + 1, r),
/// (c, r + 1), (c + 1, r + 1), which turn anticlockwise seen from above.
struct TileMesh {
    TileKey key;
    /// Positions count from here. Subtract the eye from it before turning it into floats.
    glm::dvec3 origin = {0, 0, 0};
    Grid<glm::vec3> positions;
    /// Where each vertex lies on the parent tile's triangles.
    Grid<glm::vec3> targets;
    /// As in `TileLook`.
    Image color;
    Image normals;
    /// If there is a scatter: its stones that are at least `stone_samples` samples across, piece by piece in
    /// rows. `stone_starts` has the index of each piece's first, and then their count.
    std::vector<TileStone> stones;
    std::array<int, tile_pieces* tile_pieces + 1> stone_starts = {};
};

/// A square of a tile's cells.
struct Piece {
    std::shared_ptr<const TileMesh> tile;
    /// Its colours and normals are those to blend from. Null where there is none, and all weights are 1.
    std::shared_ptr<const TileMesh> parent;
    /// The column and row of its first vertex in the tile's mesh.
    glm::ivec2 first = {0, 0};
    /// At the first row's ends, then the last row's. Between them they are bilinear. A vertex lies at its
    /// target for 0, and at its position for 1.
    std::array<float, 4> weights = {1, 1, 1, 1};
    /// A box around it, in the surface's frame.
    glm::dvec3 low = {0, 0, 0};
    glm::dvec3 high = {0, 0, 0};
    /// Pieces out of view are coarser, and are there for shadows, reflections and collisions.
    bool in_view = false;
    /// It is in view and coarser than was asked for.
    bool stands_in = false;

    /// Where it is to be drawn, in the surface's frame. Column and row run from 0 to `piece_cells`.
    [[nodiscard]] glm::dvec3 vertex(int column, int row) const;

    /// Those whose centres lie on it. A large one may be in view when the piece is not.
    [[nodiscard]] std::span<const TileStone> stones() const;
    /// Where one of them is to be drawn. A new one has a scale of 0 until the piece begins to blend in.
    [[nodiscard]] Transform transform_of(const TileStone& stone) const;
};

struct Frame {
    /// Unless `coarseness` is infinite, they cover the surface once, out to the horizon, and leave no gap.
    std::vector<Piece> pieces;
    /// How many times too coarse the worst piece in view is. At most 1 if none stands in. It is infinite
    /// while some ground has no tile at all: at the start, and after a teleport.
    double coarseness = 0;
    /// Whether another update with the same view would change nothing.
    bool is_settled = false;
    /// Tiles that are held, and tiles that are waited for.
    int tiles = 0;
    int pending = 0;
    /// What the tiles take, with those being made.
    std::size_t bytes = 0;
};

/// The metres along a ray to the first of the frame's triangles, if it meets any. `direction` is of unit
/// length.
std::optional<double> cast_ray(const Frame& frame, const glm::dvec3& origin, const glm::dvec3& direction);

}  // namespace tafoni
