#include "stream/quadtree.h"

#include "core/math.h"
#include "platform/compiler.h"
#include "stream/geomorph.h"

#include <bit>
#include <cassert>

namespace tafoni::stream {
namespace {

/// Nodes out of view keep the fraction `out_of_view_detail` of their detail, in case the camera turns. The
/// detail falls to that fraction over `out_of_view_ramp` radians outside the frustum.
constexpr double out_of_view_detail = 0.25;
constexpr double out_of_view_ramp = 0.15;
/// A lower limit on a node's distance, in sample spacings. It keeps the error finite inside the node's box.
constexpr double min_distance_samples = 1;

const glm::dvec3& datum_corner_of(const LodNode& node, int corner) {
    const glm::ivec2 index = node.piece + LodNode::offset_of(corner);
    return node.tile->datum_corners(index.x, index.y);
}

bool needs_children(const LodNode& node) {
    return std::ranges::any_of(node.corners, [](const MorphCorner* corner) { return corner->weight > 0; });
}

/// The morph weights at the corners of one child, from those at its parent's `corners`. In the index of a
/// corner or a child, bit 0 is the column and bit 1 the row.
std::array<float, 4> child_weights(const std::array<float, 4>& corners, int child) {
    std::array<float, 4> weights = {};
    // Bilinear subdivision: each weight is the mean of one, two or all four of the parent's corners.
    for (int i = 0; i < 4; ++i) {
        const int same_row = (child & 2) | (i & 1);
        const int same_column = (child & 1) | (i & 2);
        weights[i] = ((corners[child] + corners[i]) + (corners[same_row] + corners[same_column])) / 4;
    }
    return weights;
}

}  // namespace

std::size_t Quadtree::PositionHash::operator()(const glm::dvec3& position) const {
    std::uint64_t hash = 0;
    // Adding 0.0 turns -0.0 into +0.0, so that equal positions hash alike. The multiplier is 2^64 / phi.
    for (int axis = 0; axis < 3; ++axis)
        hash = std::rotl(hash ^ std::bit_cast<std::uint64_t>(position[axis] + 0.0), 29) * 0x9E3779B97F4A7C15;
    return hash;
}

Quadtree::Quadtree(const Datum& datum, std::span<const double> spacings) : datum_(datum) {
    assert(!spacings.empty());
    for (const double spacing : spacings) levels_.push_back({spacing});
}

void Quadtree::attach(LodNode& node) {
    node.metrics = node.tile->piece_metrics(node.piece.x, node.piece.y);
    for (int i = 0; i < 4; ++i) {
        node.corners[i] = &levels_[node.tile->key.level].corners[datum_corner_of(node, i)];
        ++node.corners[i]->node_count;
    }
}

void Quadtree::detach(LodNode& node) {
    assert(!node.children);  // Rule 3.
    for (int i = 0; i < 4; ++i) {
        if (--node.corners[i]->node_count == 0)
            levels_[node.tile->key.level].corners.erase(datum_corner_of(node, i));
    }
}

void Quadtree::rebuild_root_list() {
    LodLevel& level = levels_[root_level_];
    level.is_busy = true;
    level.nodes.clear();
    for (auto& [key, nodes] : roots_) {
        for (LodNode& node : nodes) level.nodes.push_back(&node);
    }
}

void Quadtree::add_roots(std::span<const SharedTile> tiles) {
    if (tiles.empty()) return;
    root_level_ = tiles.front()->key.level;
    for (const SharedTile& tile : tiles) {
        assert(tile->key.level == tiles.front()->key.level && !has_root(tile->key));
        RootNodes& nodes = roots_[tile->key];
        for (int i = 0; i < std::ssize(nodes); ++i) {
            nodes[i] = {tile, {i % tile_pieces, i / tile_pieces}};
            attach(nodes[i]);
        }
    }
    rebuild_root_list();
    if (!datum_.is_sphere()) return;
    // At a corner of a sphere's root tiles, the valence (the number of nodes that meet) need not be four.
    for (auto& [position, corner] : levels_[0].corners) corner.valence = corner.node_count;
}

void Quadtree::drop_roots(const std::function<bool(const TileKey&)>& is_stale) {
    const std::size_t before = roots_.size();
    for (auto root = roots_.begin(); root != roots_.end();) {
        const bool drops = is_stale(root->first) && std::ranges::none_of(root->second, needs_children);
        if (drops) std::ranges::for_each(root->second, [this](LodNode& node) { detach(node); });
        root = drops ? roots_.erase(root) : std::next(root);
    }
    if (roots_.size() != before) rebuild_root_list();
}

void Quadtree::split(LodNode& node) {
    assert(node.child_tile && !node.children);  // Rules 2 and 1.
    node.children = std::make_unique<std::array<LodNode, 4>>();
    for (int i = 0; i < 4; ++i) {
        LodNode& child = (*node.children)[i];
        child = {node.child_tile, node.first_child_piece() + LodNode::offset_of(i), &node};
        attach(child);
        child.corners[i]->valence = node.corners[i]->valence;
    }
}

void Quadtree::merge(LodNode& node) {
    for (LodNode& child : *node.children) detach(child);
    node.children.reset();
}

std::size_t Quadtree::first_level_to_update(const LodCamera& camera) const {
    for (std::size_t i = 0; i < levels_.size(); ++i) {
        const LodLevel& level = levels_[i];
        const bool is_awaited = i + 1 < levels_.size() && levels_[i + 1].is_blocked;
        if (level.is_busy || is_awaited) return i;
        const double node_size = level.spacing * tile_cells / tile_pieces;
        if (!level.nodes.empty() && !(level.last_camera && camera.is_close_to(*level.last_camera, node_size)))
            return i;
    }
    return levels_.size();
}

void Quadtree::rebuild_node_lists(std::size_t first) {
    for (std::size_t level = std::max(first, root_level_ + 1); level < levels_.size(); ++level) {
        levels_[level].nodes.clear();
        for (const LodNode* node : levels_[level - 1].nodes) {
            if (!node->children) continue;
            for (LodNode& child : *node->children) levels_[level].nodes.push_back(&child);
        }
    }
}

void Quadtree::compute_error_ratios(LodNode& node, const LodLevel& level, const LodCamera& camera) const {
    const BoxVisibility visibility = node.visibility_from(camera);
    node.in_view = visibility.angle_out_of_view == 0;
    // The finest level cannot be refined, so its ratios stay 0.
    if (&level == &levels_.back()) return;
    const double distance = std::max(visibility.distance, min_distance_samples * level.spacing);
    // In metres: how far a vertex moves when the node is refined, and the part of that along the normal.
    const auto [shift, error] = node.metrics.to_children;
    const double visible_error =
        std::min<double>(error, shift * camera.vertical_foreshortening(node.padded_bounds(), distance));
    const double out_of_view_fraction = std::min(visibility.angle_out_of_view * (1 / out_of_view_ramp), 1.0);
    const double pixels_per_metre =
        camera.focal_length() * math::mix(1.0, out_of_view_detail, out_of_view_fraction) / distance;
    // The worse of two ratios: the geometric error and the size of a texel, each over its tolerance in
    // pixels.
    node.error_ratio =
        pixels_per_metre * std::max(visible_error / camera.view().error, level.spacing / camera.view().texel);
    node.child_error_ratio = pixels_per_metre * node.child_error / camera.view().error;
}

bool Quadtree::advance(LodLevel& level, const LodCamera& camera, double lod_bias, TileStore& store) {
    for (LodNode* node : level.nodes) compute_error_ratios(*node, level, camera);
    const auto [changed, is_busy, is_blocked] = update_morph_weights(level.nodes, camera, lod_bias, store);
    level.is_busy = is_busy;
    level.is_blocked = is_blocked;
    level.last_camera = camera;
    for (LodNode* node : level.nodes) {
        // Rule 1: split or merge to match the new weights.
        const bool was_split = node->children != nullptr;
        const bool is_split = needs_children(*node);
        if (is_split && !was_split) {
            split(*node);
            for (LodNode& child : *node->children)
                compute_error_ratios(child, levels_[child.tile->key.level], camera);
        }
        if (was_split && !is_split) merge(*node);
        if (was_split != is_split) levels_[node->tile->key.level + 1].is_busy = true;
        // Rule 3: a split node pins its parent, which keeps the parent's weights from falling. The pin lasts
        // through the frame of a merge, so that two levels never move the same vertex in one frame.
        if (node->parent && (was_split || is_split)) node->parent->pinned = true;
        node->pinned = false;
        node->ratio_from_children = 0;
    }
    return changed;
}

bool Quadtree::advance(const LodCamera& camera, double lod_bias, TileStore& store) {
    assert(lod_bias > 0 && lod_bias <= 1);
    // An infinite `jump` (pixels that a vertex may move in a frame) asks for the final detail at once.
    const bool updates_all_levels = std::isinf(camera.view().jump) || lod_bias != lod_bias_;
    const std::size_t first = updates_all_levels ? 0 : first_level_to_update(camera);
    lod_bias_ = lod_bias;
    rebuild_node_lists(first);
    bool changed = false;
    // Finest first, since parents depend on their children's ratios.
    for (std::size_t level = levels_.size(); level-- > first;)
        changed = advance(levels_[level], camera, lod_bias, store) || changed;
    return changed;
}

void Quadtree::collect(const LodNode& node, const std::array<float, 4>& weights, Frame& frame,
                       std::size_t& count) {
    if (node.children) {
        std::array<float, 4> corners = {};
        for (int i = 0; i < 4; ++i) {
            // Prefetch the children: if their level was skipped in this frame, they are not in the CPU cache.
            const LodNode& child = (*node.children)[i];
            for (const void* part : std::array<const void*, 3>{&child, &child.children, &child.in_view})
                prefetch(part);
            corners[i] = node.corners[i]->weight;
        }
        for (int i = 0; i < 4; ++i) collect((*node.children)[i], child_weights(corners, i), frame, count);
        return;
    }
    // A leaf that is not fully morphed in still shows part of its parent's error.
    const double unmorphed_ratio =
        node.parent ? node.parent->error_ratio * (1 - std::ranges::min(weights)) : 0;
    const double coarseness = node.in_view ? std::max(node.error_ratio, unmorphed_ratio) : 0;
    frame.coarseness = std::max(frame.coarseness, coarseness);

    // Overwrite the previous frame's entry in place. It usually refers to the same tile, and then the shared
    // pointers need no atomic update of their reference counts.
    if (count == frame.pieces.size()) frame.pieces.emplace_back();
    Piece& piece = frame.pieces[count++];
    static const SharedTile none;
    piece.tile = node.tile;
    piece.parent = node.parent ? node.parent->tile : none;
    piece.first = node.piece * piece_cells;
    piece.weights = weights;
    piece.low = node.metrics.bounds.low;
    piece.high = node.metrics.bounds.high;
    piece.in_view = node.in_view;
    piece.stands_in = coarseness > 1;
}

void Quadtree::collect(Frame& frame) const {
    frame.coarseness = 0;
    std::size_t count = 0;
    for (const LodNode* node : levels_[root_level_].nodes) collect(*node, {1, 1, 1, 1}, frame, count);
    frame.pieces.resize(count);
}

}  // namespace tafoni::stream
