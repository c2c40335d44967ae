#pragma once

#include "stream/eye.h"
#include "stream/node.h"

#include <functional>
#include <unordered_map>

namespace tafoni::stream {

/// The nodes that are drawn and their ancestors. node.h gives the rules that it keeps.
class Quadtree {
public:
    /// `spacings` has those of the levels that may be used, from level 0.
    Quadtree(const Datum& datum, std::span<const double> spacings);

    /// All are of one level. On a sphere they must come all at once.
    void add_roots(std::span<const TilePointer> tiles);
    [[nodiscard]] bool has_root(const TileKey& key) const { return roots_.contains(key); }
    /// Drops those that are not split and that `is_stale` picks.
    void drop_roots(const std::function<bool(const TileKey&)>& is_stale);

    /// Takes one frame's step towards what the eye needs, or `thrift` times that. False if nothing moved.
    bool advance(const Eye& eye, double thrift, TileStore& store);
    /// Sets the frame's pieces and coarseness.
    void collect(Frame& frame) const;

private:
    using RootNodes = std::array<Node, std::size_t{tile_pieces} * tile_pieces>;
    struct AnchorHash {
        std::size_t operator()(const glm::dvec3& anchor) const;
    };
    struct Level {
        double spacing = 0;
        std::unordered_map<glm::dvec3, Corner, AnchorHash> corners;
        std::vector<Node*> nodes;
        /// Coarse levels change little from one frame to the next, and rest until the eye has moved on from
        /// this.
        std::optional<Eye> seen_by;
        /// It must not rest: it waits for something, or has gained or lost nodes.
        bool is_busy = false;
        /// Nor must the level of its parents.
        bool is_held_back = false;
    };

    void attach(Node& node);
    void detach(Node& node);
    void split(Node& node);
    void merge(Node& node);
    void list_roots();
    /// Of that level and the finer ones.
    void list_nodes(std::size_t first);
    /// This level and all finer ones must take a step.
    [[nodiscard]] std::size_t first_due_level(const Eye& eye) const;
    void assess(Node& node, const Level& level, const Eye& eye) const;
    bool advance(Level& level, const Eye& eye, double thrift, TileStore& store);
    static void collect(const Node& node, const std::array<float, 4>& weights, Frame& frame,
                        std::size_t& count);

    Datum datum_;
    std::vector<Level> levels_;
    std::map<TileKey, RootNodes> roots_;
    std::size_t root_level_ = 0;
    double thrift_ = 1;
};

}  // namespace tafoni::stream
