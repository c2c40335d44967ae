#include "stream/quadtree.h"

#include "core/math.h"
#include "core/prefetch.h"
#include "stream/blending.h"

#include <bit>

namespace tafoni::stream {
namespace {

/// What is out of view is kept this much as fine, ready for the camera to turn. The need falls to that over
/// about so many radians.
constexpr double hidden_share = 0.25;
constexpr double hidden_ramp = 0.15;
/// Where the eye is inside a node's box, it counts as this many of the node's samples away.
constexpr double least_distance = 1;

const glm::dvec3& anchor_of(const Node& node, int corner) {
    const glm::ivec2 place = node.piece + Node::offset_of(corner);
    return node.tile->anchors(place.x, place.y);
}

bool has_weight(const Node& node) {
    return std::ranges::any_of(node.corners, [](const Corner* corner) { return corner->weight > 0; });
}

std::array<float, 4> child_weights(const std::array<float, 4>& corners, int child) {
    std::array<float, 4> weights = {};
    // Each is the mean of the node's corners that it lies between: one, two or all four.
    for (int i = 0; i < 4; ++i) {
        const int across = (child & 2) | (i & 1);
        const int down = (child & 1) | (i & 2);
        weights[i] = ((corners[child] + corners[i]) + (corners[across] + corners[down])) / 4;
    }
    return weights;
}

}  // namespace

std::size_t Quadtree::AnchorHash::operator()(const glm::dvec3& anchor) const {
    std::uint64_t hash = 0;
    // Adding 0 makes the two zeros alike.
    for (int axis = 0; axis < 3; ++axis)
        hash = std::rotl(hash ^ std::bit_cast<std::uint64_t>(anchor[axis] + 0.0), 29) * 0x9E3779B97F4A7C15;
    return hash;
}

Quadtree::Quadtree(const Datum& datum, std::span<const double> spacings) : datum_(datum) {
    for (const double spacing : spacings) levels_.push_back({spacing});
}

void Quadtree::attach(Node& node) {
    node.shape = node.tile->shapes(node.piece.x, node.piece.y);
    for (int i = 0; i < 4; ++i) {
        node.corners[i] = &levels_[node.tile->key.level].corners[anchor_of(node, i)];
        ++node.corners[i]->users;
    }
}

void Quadtree::detach(Node& node) {
    for (int i = 0; i < 4; ++i) {
        if (--node.corners[i]->users == 0) levels_[node.tile->key.level].corners.erase(anchor_of(node, i));
    }
}

void Quadtree::list_roots() {
    Level& level = levels_[root_level_];
    level.is_busy = true;
    level.nodes.clear();
    for (auto& [key, nodes] : roots_) {
        for (Node& node : nodes) level.nodes.push_back(&node);
    }
}

void Quadtree::add_roots(std::span<const TilePointer> tiles) {
    if (tiles.empty()) return;
    root_level_ = tiles.front()->key.level;
    for (const TilePointer& tile : tiles) {
        RootNodes& nodes = roots_[tile->key];
        for (int i = 0; i < std::ssize(nodes); ++i) {
            nodes[i] = {tile, {i % tile_pieces, i / tile_pieces}};
            attach(nodes[i]);
        }
    }
    list_roots();
    if (!datum_.is_sphere()) return;
    for (auto& [anchor, corner] : levels_[0].corners) corner.valence = corner.users;
}

void Quadtree::drop_roots(const std::function<bool(const TileKey&)>& is_stale) {
    const std::size_t before = roots_.size();
    for (auto root = roots_.begin(); root != roots_.end();) {
        const bool drops = is_stale(root->first) && std::ranges::none_of(root->second, has_weight);
        if (drops) std::ranges::for_each(root->second, [this](Node& node) { detach(node); });
        root = drops ? roots_.erase(root) : std::next(root);
    }
    if (roots_.size() != before) list_roots();
}

void Quadtree::split(Node& node) {
    node.children = std::make_unique<std::array<Node, 4>>();
    for (int i = 0; i < 4; ++i) {
        Node& child = (*node.children)[i];
        child = {node.finer, node.first_child_piece() + Node::offset_of(i), &node};
        attach(child);
        child.corners[i]->valence = node.corners[i]->valence;
    }
}

void Quadtree::merge(Node& node) {
    for (Node& child : *node.children) detach(child);
    node.children.reset();
}

std::size_t Quadtree::first_due_level(const Eye& eye) const {
    for (std::size_t i = 0; i < levels_.size(); ++i) {
        const Level& level = levels_[i];
        const bool is_awaited = i + 1 < levels_.size() && levels_[i + 1].is_held_back;
        if (level.is_busy || is_awaited) return i;
        const double node_size = level.spacing * tile_cells / tile_pieces;
        if (!level.nodes.empty() && !(level.seen_by && eye.sees_as(*level.seen_by, node_size))) return i;
    }
    return levels_.size();
}

void Quadtree::list_nodes(std::size_t first) {
    for (std::size_t level = std::max(first, root_level_ + 1); level < levels_.size(); ++level) {
        levels_[level].nodes.clear();
        for (const Node* node : levels_[level - 1].nodes) {
            if (!node->children) continue;
            for (Node& child : *node->children) levels_[level].nodes.push_back(&child);
        }
    }
}

void Quadtree::assess(Node& node, const Level& level, const Eye& eye) const {
    const Sighting sighting = node.seen_by(eye);
    node.in_view = sighting.outside == 0;
    if (&level == &levels_.back()) return;
    const double distance = std::max(sighting.distance, least_distance * level.spacing);
    const auto [shift, error] = node.shape.of_children;
    const double shown = std::min<double>(error, shift * eye.profile(node.reach(), distance));
    const double hidden = std::min(sighting.outside * (1 / hidden_ramp), 1.0);
    const double pixels_a_metre = eye.focal_length() * math::mix(1.0, hidden_share, hidden) / distance;
    node.own_need = pixels_a_metre * std::max(shown / eye.view().error, level.spacing / eye.view().texel);
    node.deep_need = pixels_a_metre * node.deep_error / eye.view().error;
}

bool Quadtree::advance(Level& level, const Eye& eye, double thrift, TileStore& store) {
    for (Node* node : level.nodes) assess(*node, level, eye);
    const auto [moved, is_busy, is_held_back] = blend(level.nodes, eye, thrift, store);
    level.is_busy = is_busy;
    level.is_held_back = is_held_back;
    level.seen_by = eye;
    for (Node* node : level.nodes) {
        const bool was_split = node->children != nullptr;
        const bool is_split = has_weight(*node);
        if (is_split && !was_split) {
            split(*node);
            for (Node& child : *node->children) assess(child, levels_[child.tile->key.level], eye);
        }
        if (was_split && !is_split) merge(*node);
        if (was_split != is_split) levels_[node->tile->key.level + 1].is_busy = true;
        // Two levels never move one vertex in the same frame.
        if (node->parent && (was_split || is_split)) node->parent->pinned = true;
        node->pinned = false;
        node->children_need = 0;
    }
    return moved;
}

bool Quadtree::advance(const Eye& eye, double thrift, TileStore& store) {
    const bool is_all_due = std::isinf(eye.view().jump) || thrift != thrift_;
    const std::size_t first = is_all_due ? 0 : first_due_level(eye);
    thrift_ = thrift;
    list_nodes(first);
    bool moved = false;
    // Finest first, since parents heed their children.
    for (std::size_t level = levels_.size(); level-- > first;)
        moved = advance(levels_[level], eye, thrift, store) || moved;
    return moved;
}

void Quadtree::collect(const Node& node, const std::array<float, 4>& weights, Frame& frame,
                       std::size_t& count) {
    if (node.children) {
        std::array<float, 4> corners = {};
        for (int i = 0; i < 4; ++i) {
            // Those of a resting level have long left the processor's cache.
            const Node& child = (*node.children)[i];
            for (const void* part : std::array<const void*, 3>{&child, &child.children, &child.in_view})
                prefetch(part);
            corners[i] = node.corners[i]->weight;
        }
        for (int i = 0; i < 4; ++i) collect((*node.children)[i], child_weights(corners, i), frame, count);
        return;
    }
    const double unblended = node.parent ? node.parent->own_need * (1 - std::ranges::min(weights)) : 0;
    const double coarseness = node.in_view ? std::max(node.own_need, unblended) : 0;
    frame.coarseness = std::max(frame.coarseness, coarseness);

    // The last frame's piece here is mostly of the same tile, and then no count of owners changes.
    if (count == frame.pieces.size()) frame.pieces.emplace_back();
    Piece& piece = frame.pieces[count++];
    static const TilePointer none;
    piece.tile = node.tile;
    piece.parent = node.parent ? node.parent->tile : none;
    piece.first = node.piece * piece_cells;
    piece.weights = weights;
    piece.low = node.shape.bounds.low;
    piece.high = node.shape.bounds.high;
    piece.in_view = node.in_view;
    piece.stands_in = coarseness > 1;
}

void Quadtree::collect(Frame& frame) const {
    frame.coarseness = 0;
    std::size_t count = 0;
    for (const Node* node : levels_[root_level_].nodes) collect(*node, {1, 1, 1, 1}, frame, count);
    frame.pieces.resize(count);
}

}  // namespace tafoni::stream
