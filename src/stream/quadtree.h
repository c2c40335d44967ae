// The quadtree that selects each frame's levels of detail of the terrain by screen-space error. Level 0 is
// the coarsest.
//
// A node is a piece: one of the 4 x 4 squares of a tile's mesh. Its error ratio is its screen-space error
// divided by the tolerance, so above 1 it is too coarse. Neighbouring nodes share corners. Each corner has a
// morph weight, which blends from the nodes' own mesh at 0 to their children's at 1.
//
// Three rules prevent cracks:
//   1. A node is split exactly when one of its corners has a weight above 0.
//   2. A weight rises only if every node at the corner has its children's tile, and has finished morphing.
//   3. A weight falls only if no node at the corner has a child that is split.
#pragma once

#include "stream/lod_camera.h"
#include "stream/lod_node.h"

#include <functional>
#include <unordered_map>

namespace tafoni::stream {

/// The nodes that are drawn, and their ancestors.
class Quadtree {
public:
    /// `datum` is the plane or sphere at height 0. `spacings` holds the metres between height samples at each
    /// usable level, from level 0.
    Quadtree(const Datum& datum, std::span<const double> spacings);

    /// The tiles must be of one level. A sphere's roots must all be added at once.
    void add_roots(std::span<const SharedTile> tiles);
    [[nodiscard]] bool has_root(const TileKey& key) const { return roots_.contains(key); }
    /// Drops the roots that `is_stale` selects, unless they are split.
    void drop_roots(const std::function<bool(const TileKey&)>& is_stale);

    /// Takes one frame's step towards the detail that the camera needs, with error ratios multiplied by
    /// `lod_bias`. Returns whether anything changed.
    bool advance(const LodCamera& camera, double lod_bias, TileStore& store);
    /// Sets the frame's pieces to the leaves, and its `coarseness` to the highest error ratio in view.
    void collect(Frame& frame) const;

private:
    using RootNodes = std::array<LodNode, std::size_t{tile_pieces} * tile_pieces>;
    /// Corners are keyed by their position on the datum, which is bit-identical in all tiles that share them.
    struct PositionHash {
        std::size_t operator()(const glm::dvec3& position) const;
    };
    struct LodLevel {
        double spacing = 0;  ///< Metres between height samples.
        std::unordered_map<glm::dvec3, MorphCorner, PositionHash> corners;
        std::vector<LodNode*> nodes;
        /// The camera of the level's last update. Coarse levels change little from frame to frame, and are
        /// skipped until the camera has moved away from this one.
        std::optional<LodCamera> last_camera;
        /// The level must not be skipped: it is waiting for something, or has gained or lost nodes.
        bool is_busy = false;
        /// The level is waiting for its parents, so their level must not be skipped either.
        bool is_blocked = false;
    };

    /// Links a node to its four shared corners, which are created as needed. `detach` undoes this.
    void attach(LodNode& node);
    void detach(LodNode& node);
    void split(LodNode& node);
    void merge(LodNode& node);
    void rebuild_root_list();
    /// Rebuilds the node lists of level `first` and all finer levels.
    void rebuild_node_lists(std::size_t first);
    /// The coarsest level that needs an update. All finer levels are updated with it.
    [[nodiscard]] std::size_t first_level_to_update(const LodCamera& camera) const;
    void compute_error_ratios(LodNode& node, const LodLevel& level, const LodCamera& camera) const;
    /// Updates one level's morph weights, and splits or merges its nodes. Returns whether anything changed.
    bool advance(LodLevel& level, const LodCamera& camera, double lod_bias, TileStore& store);
    /// Writes the leaves under `node` to the frame's pieces from index `count` on, and advances `count`.
    static void collect(const LodNode& node, const std::array<float, 4>& weights, Frame& frame,
                        std::size_t& count);

    Datum datum_;
    std::vector<LodLevel> levels_;
    std::map<TileKey, RootNodes> roots_;
    std::size_t root_level_ = 0;
    double lod_bias_ = 1;
};

}  // namespace tafoni::stream
