// Builds a terrain tile's mesh and geomorph targets from a `Surface`, with the bounds and errors that LOD
// selection needs.
//
// A tile is a square grid of height samples, and its mesh has a vertex at every second sample. A vertex's
// morph target is the corresponding point on the mesh of the parent tile, which has half the resolution. The
// mesh is drawn in 4 x 4 squares, called pieces. The datum is the plane or sphere that heights are measured
// from.
#pragma once

#include <tafoni/stream/frame.h>

#include "geometry/meshes.h"

namespace tafoni::stream {

/// Samples from one vertex of a mesh to the next.
inline constexpr int vertex_stride = tile_cells / mesh_cells;

/// The largest difference between a finer mesh and a coarser one, in metres.
struct LodDifference {
    /// How far a vertex moves between the two.
    float shift = 0;
    /// The component of that movement along the coarser mesh's normal. Only this changes the visible shape:
    /// on a cliff, vertices move far but mostly within the surface.
    float error = 0;
};

struct PieceMetrics {
    /// In world space. Contains the piece's positions and its morph targets.
    Box bounds;
    /// In metres above the datum.
    float max_height = 0;
    LodDifference from_parent;  ///< Between this piece and the parent tile's mesh.
    /// Between this piece and the next finer level, estimated from the height samples that the mesh skips.
    LodDifference to_children;
};

/// A tile's mesh with the metrics of each of its pieces.
struct MeasuredTile : TileMesh {
    Grid<PieceMetrics> piece_metrics;
    /// The pieces' corners, on the datum. Tiles that share a corner agree on it to the bit, so it serves as
    /// the corner's key.
    Grid<glm::dvec3> datum_corners;
    float min_height = 0;  ///< The lowest sample's metres above the datum.
};

/// The memory of a `MeasuredTile`, without its stones.
inline constexpr std::size_t tile_bytes = sizeof(MeasuredTile) +
                                          2 * sizeof(glm::vec3) * (mesh_cells + 1) * (mesh_cells + 1) +
                                          2 * sizeof(Pixel) * (tile_cells + 1) * (tile_cells + 1) +
                                          sizeof(PieceMetrics) * tile_pieces * tile_pieces +
                                          sizeof(glm::dvec3) * (tile_pieces + 1) * (tile_pieces + 1);

/// What its materials and water add.
inline constexpr std::size_t tile_material_bytes =
    (sizeof(MaterialWeights) + sizeof(Pixel)) * (mesh_cells + 1) * (mesh_cells + 1);

/// The inputs from which tiles are made.
struct TileSource {
    std::shared_ptr<const Surface> surface;
    std::optional<Scatter> scatter;  ///< Stones to place on the tiles, if any.
    bool has_materials = false;

    [[nodiscard]] std::size_t bare_tile_bytes() const {
        return tile_bytes + (has_materials ? tile_material_bytes : 0);
    }
};

/// `parent` is the tile one level coarser. If it is null, the morph targets equal the positions.
MeasuredTile make_tile(const TileSource& source, const TileKey& key, const TileMesh* parent);

}  // namespace tafoni::stream
