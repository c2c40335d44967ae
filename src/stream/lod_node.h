// The nodes of the terrain's level-of-detail (LOD) quadtree. Terrain is generated in square tiles, and each
// tile's mesh is drawn as 4 x 4 squares called pieces. A node is one piece. Its four children are pieces of a
// tile with twice the resolution.
//
// Geomorphing blends a node's mesh into its children's. The blend weights are stored at the corners, which
// neighbouring nodes share. Three rules prevent cracks, in whatever order tiles arrive:
//   1. A node is split exactly when one of its corners has a weight above 0. An edge shared with an
//      unsplit node thus has weight 0, and keeps the coarse shape.
//   2. A weight rises only once every node around it has its children's tile, and is fully morphed in.
//   3. A weight falls only while no node around it has a child that is split.
#pragma once

#include "stream/lod_camera.h"
#include "stream/tile_store.h"

namespace tafoni::stream {

/// A corner that the nodes of one level share.
struct MorphCorner {
    float weight = 0;  ///< 0 gives the shape of the nodes themselves, and 1 that of their children.
    /// The number of nodes that meet here when all exist, and the number that exist now.
    int valence = 4;
    int node_count = 0;

    // The members below are gathered anew each frame from the nodes around the corner.
    int ready_nodes = 0;      ///< The number of nodes that meet rule 2.
    bool pinned = false;      ///< Rule 3 forbids the weight to fall.
    bool visited = false;     ///< The corner is already in this frame's list.
    double error_ratio = 0;   ///< The nodes' highest screen-space error over its tolerance, after biasing.
    float target_weight = 0;  ///< The weight to move towards, given the rules.
    double max_step = 1;      ///< The most that the weight may change in this frame.
};

struct LodNode {
    SharedTile tile;
    /// The column and row of the node's piece in its tile.
    glm::ivec2 piece = {0, 0};
    LodNode* parent = nullptr;
    /// Corners and children are both in row order: (0, 0), (1, 0), (0, 1), (1, 1).
    std::array<MorphCorner*, 4> corners = {};
    std::unique_ptr<std::array<LodNode, 4>> children;
    /// The finer tile that contains the children, or null. It is requested shortly before the node splits,
    /// and kept for a while after it merges.
    SharedTile child_tile;
    /// The piece's bounds and geometric errors, copied from the tile for fast access. `metrics.to_children`
    /// is an estimate until `child_tile` arrives.
    PieceMetrics metrics;

    /// The largest estimated error of the children against their own children, in metres, once `child_tile`
    /// has arrived.
    float child_error = 0;

    // Per-frame state. An error ratio is the screen-space error or texel size over its tolerance: above 1,
    // the node is too coarse.
    double error_ratio = 0;
    /// The error ratio of `child_error`. It makes the node split in time for narrow features, such as a
    /// gorge, that only finer levels resolve.
    double child_error_ratio = 0;
    /// A lower bound on this node's ratio, set by its children, so that it finishes morphing before they
    /// start.
    double ratio_from_children = 0;
    bool in_view = false;
    bool pinned = false;  ///< A child is split, or has only just merged (rule 3).

    /// Bounds that also contain the node's children.
    [[nodiscard]] Box padded_bounds() const { return metrics.bounds.grown(metrics.to_children.shift); }
    [[nodiscard]] BoxVisibility visibility_from(const LodCamera& camera) const {
        return camera.visibility_of(padded_bounds(), metrics.max_height + metrics.to_children.shift);
    }
    /// The column and row, each 0 or 1, of corner or child `index`.
    [[nodiscard]] static glm::ivec2 offset_of(int index) { return {index & 1, index >> 1}; }
    /// The column and row of the first child's piece in the children's tile.
    [[nodiscard]] glm::ivec2 first_child_piece() const { return piece * 2 % tile_pieces; }
    [[nodiscard]] TileKey child_tile_key() const {
        // The quadrant of this tile that the piece lies in.
        const glm::ivec2 half = piece * 2 / tile_pieces;
        return {tile->key.level + 1, 2 * tile->key.x + half.x, 2 * tile->key.z + half.y};
    }
};

}  // namespace tafoni::stream
