// Geomorphing: one frame's update of the morph weights of one level of the terrain's LOD quadtree.
//
// Each node is a square of terrain. A morph weight is stored at each corner, and shared by the nodes that
// meet there. It blends from the nodes' own coarse mesh at 0 to their children's finer mesh at 1. The
// children's mesh comes from a finer tile, which is generated in the background. A node's error ratio is its
// screen-space error divided by the tolerance, so above 1 the node is too coarse.
//
// Three rules prevent cracks:
//   1. A node is split exactly when one of its corners has a weight above 0.
//   2. A weight rises only if every node at the corner is ready: it has its children's tile, and has
//      finished morphing from its own parent.
//   3. A weight falls only if no node at the corner has a child that is split.
#pragma once

#include "stream/lod_camera.h"
#include "stream/lod_node.h"

namespace tafoni::stream {

struct MorphStatus {
    bool changed = false;  ///< A weight moved, or a tile arrived.
    /// A corner has not reached the weight that it needs, or a tile has been requested.
    bool is_busy = false;
    /// A corner needs to rise, but a node around it is not ready.
    bool is_blocked = false;
};

/// Moves each corner's weight towards the value that its nodes' error ratios call for, within the rules
/// above. No vertex moves by more than `View::jump` pixels. The ratios are first multiplied by `lod_bias`,
/// which is below 1 when memory is short. Also requests finer tiles from `store`, and passes each node's
/// ratio up to its parent.
MorphStatus update_morph_weights(std::span<LodNode* const> nodes, const LodCamera& camera, double lod_bias,
                                 TileStore& store);

}  // namespace tafoni::stream
