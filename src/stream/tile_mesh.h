// From a surface's tile to its mesh, and to what choosing levels needs to know of it.
#pragma once

#include <tafoni/stream/frame.h>

#include "geometry/meshes.h"

namespace tafoni::stream {

/// Samples from one vertex of a mesh to the next.
inline constexpr int stride = tile_cells / mesh_cells;

/// The most that a finer mesh differs from a coarser, in metres.
struct Difference {
    /// How far its vertices move.
    float shift = 0;
    /// How far they stand off the coarser mesh. On a cliff they mostly slide along it, which does not show.
    float error = 0;
};

struct PieceShape {
    /// Of its positions and its targets.
    Box bounds;
    /// The highest that it stands above the datum.
    float top = 0;
    Difference from_parent;
    /// Foretold by the samples between its vertices.
    Difference of_children;
};

struct MeasuredTile : TileMesh {
    Grid<PieceShape> shapes;
    /// The corners of its pieces on the datum. Tiles that share one agree on it to the bit.
    Grid<glm::dvec3> anchors;
    float lowest = 0;
};

/// What a `MeasuredTile` holds, but for stones.
inline constexpr std::size_t tile_bytes =
    sizeof(MeasuredTile) + 2 * sizeof(glm::vec3) * (mesh_cells + 1) * (mesh_cells + 1) +
    2 * sizeof(Pixel) * (tile_cells + 1) * (tile_cells + 1) + sizeof(PieceShape) * tile_pieces * tile_pieces +
    sizeof(glm::dvec3) * (tile_pieces + 1) * (tile_pieces + 1);

/// What tiles are made from.
struct TileSource {
    std::shared_ptr<const Surface> surface;
    std::optional<Scatter> scatter;
};

/// With no parent, the targets are the positions.
MeasuredTile make_tile(const TileSource& source, const TileKey& key, const TileMesh* parent);

}  // namespace tafoni::stream
