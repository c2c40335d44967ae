#include "stream/geomorph.h"

#include "core/vector_math.h"

#include <cassert>

namespace tafoni::stream {
namespace {

// Thresholds of the error ratio. The children's tile is requested above `fetch_ratio`, and released below
// `release_ratio`. The weight rises from 0 to 1 between the last two. The morph may end above a ratio of 1,
// because the visible error shrinks as it proceeds.
constexpr double release_ratio = 0.6;
constexpr double fetch_ratio = 0.68;
constexpr double morph_start_ratio = 0.84;
constexpr double morph_end_ratio = 1.05;
/// A parent's ratio is at least this multiple of its children's, so its morph ends just as theirs begins.
constexpr double parent_ratio_factor = morph_end_ratio / morph_start_ratio;

/// Limits on a weight's change in one frame. Even a morph that moves no vertex changes colours, so one in
/// view takes at least eight frames, or three if it is overdue.
constexpr double max_morph_step = 1.0 / 8;
constexpr double max_late_morph_step = 1.0 / 3 + 1e-6;
/// Lets a morph finish even where the ground passes through the eye.
constexpr double min_morph_step = 1.0 / 4096;

float needed_weight(const MorphCorner& corner) {
    const double t = (corner.error_ratio - morph_start_ratio) * (1 / (morph_end_ratio - morph_start_ratio));
    return static_cast<float>(std::min(std::max(t, 0.0), 1.0));
}

/// The corner's needed weight, or its present weight if the rules forbid a move in that direction. It may
/// rise once all `valence` nodes around it are ready, and fall unless it is pinned by a split child.
float allowed_weight(const MorphCorner& corner) {
    const float target_weight = needed_weight(corner);
    const bool is_forbidden =
        target_weight > corner.weight ? corner.ready_nodes < corner.valence : corner.pinned;
    return is_forbidden ? corner.weight : target_weight;
}

bool is_fully_morphed(const LodNode& node) {
    return !node.parent || std::ranges::all_of(node.parent->corners,
                                               [](const MorphCorner* corner) { return corner->weight == 1; });
}

/// Stores the children's tile, if it has arrived. The node's difference from its children was only an
/// estimate until now, and is replaced by the largest difference measured on the four children.
void set_child_tile(LodNode& node, SharedTile child_tile, const LodCamera& camera) {
    node.child_tile = std::move(child_tile);
    if (!node.child_tile) return;
    LodDifference& max_difference = node.metrics.to_children = {};
    for (int i = 0; i < 4; ++i) {
        const glm::ivec2 piece = node.first_child_piece() + LodNode::offset_of(i);
        const PieceMetrics& child = node.child_tile->piece_metrics(piece.x, piece.y);
        node.child_error = std::max(node.child_error, child.to_children.error);
        const auto [shift, error] = child.from_parent;
        max_difference = {std::max(max_difference.shift, shift), std::max(max_difference.error, error)};
    }
    node.in_view = node.visibility_from(camera).angle_out_of_view == 0;
}

/// Requests or releases the children's tile, according to the highest error ratio at the node's corners. If
/// the node meets rule 2, counts it as ready at each corner.
void prepare_node(LodNode& node, const LodCamera& camera, TileStore& store, MorphStatus& status) {
    double error_ratio = 0;
    for (const MorphCorner* corner : node.corners) error_ratio = std::max(error_ratio, corner->error_ratio);
    if (node.parent)
        node.parent->ratio_from_children =
            std::max(node.parent->ratio_from_children, error_ratio * parent_ratio_factor);

    if (!node.child_tile && error_ratio >= fetch_ratio) {
        // Neighbours share their corners' ratios, so the node's own ratio breaks ties in priority.
        set_child_tile(node, store.get(node.child_tile_key(), node.tile, error_ratio + node.error_ratio / 16),
                       camera);
        status.changed = status.changed || node.child_tile;
        status.is_busy = true;
    }
    if (!node.children && error_ratio < release_ratio) node.child_tile.reset();
    if (node.child_tile && is_fully_morphed(node)) {
        for (MorphCorner* corner : node.corners) ++corner->ready_nodes;
    }
}

/// The largest angle, in radians as seen from the eye, through which a vertex of the node's children moves
/// over the whole morph.
double max_vertex_angle(const LodNode& node, const glm::dvec3& eye) {
    assert(node.child_tile);
    const double distance = node.padded_bounds().distance_to(eye);
    const double shift = node.metrics.to_children.shift;
    if (distance > shift) return shift / distance;
    // The bounding box gives no useful bound this close, so measure every vertex.
    const glm::ivec2 first = node.first_child_piece() * piece_cells;
    const glm::vec3 local_eye = eye - node.child_tile->origin;
    float max_squared_angle = 0;
    for (int row = first.y; row <= first.y + 2 * piece_cells; ++row) {
        for (int column = first.x; column <= first.x + 2 * piece_cells; ++column) {
            const glm::vec3 from = node.child_tile->targets(column, row) - local_eye;
            const glm::vec3 travel =
                node.child_tile->positions(column, row) - node.child_tile->targets(column, row);
            const float squared_travel = math::dot(travel, travel);
            if (squared_travel == 0) continue;
            // The point of the vertex's path that is nearest to the eye.
            const glm::vec3 nearest =
                from + travel * std::clamp(-math::dot(from, travel) / squared_travel, 0.0F, 1.0F);
            max_squared_angle = std::max(max_squared_angle, squared_travel / math::dot(nearest, nearest));
        }
    }
    return std::sqrt(max_squared_angle);
}

/// The largest angle, in radians as seen from the eye, through which a stone on the node's children moves
/// over the whole morph. A stone that the node itself lacks (`is_new`) also grows by its radius.
double max_stone_angle(const LodNode& node, const glm::dvec3& eye) {
    double max_angle = 0;
    for (int i = 0; i < 4 && !node.child_tile->stones.empty(); ++i) {
        const Piece child = {.tile = node.child_tile,
                             .first = (node.first_child_piece() + LodNode::offset_of(i)) * piece_cells};
        for (const TileStone& stone : child.stones()) {
            const auto& [position, rotation, scale] = stone.stone.transform;
            const double travel = math::distance(position, stone.target) + (stone.is_new ? scale : 0);
            if (travel > 0)
                max_angle = std::max(
                    max_angle, travel / std::max(math::distance(position, eye) - travel - scale, travel));
        }
    }
    return max_angle;
}

/// Limits the steps of the node's corners, so that nothing moves by more than the view's `jump` in pixels.
void limit_morph_steps(const LodNode& node, const LodCamera& camera) {
    const auto moves = [](const MorphCorner* corner) { return corner->target_weight != corner->weight; };
    const double jump = camera.view().jump;
    if (std::isinf(jump) || !node.in_view || std::ranges::none_of(node.corners, moves)) return;
    const double angle =
        std::max(max_vertex_angle(node, camera.view().eye), max_stone_angle(node, camera.view().eye));
    const double pixels = angle * camera.max_pixels_per_radian(node.padded_bounds());
    const double step = std::max(jump / pixels, min_morph_step);
    for (MorphCorner* corner : node.corners)
        corner->max_step = std::min(
            {corner->max_step, step, corner->error_ratio > 1 ? max_late_morph_step : max_morph_step});
}

/// Steps the weight towards its target, and resets the corner's per-frame state.
void step_corner(MorphCorner& corner, MorphStatus& status) {
    const float needed = needed_weight(corner);
    status.is_blocked = status.is_blocked || corner.target_weight < needed;
    const auto step = static_cast<float>(corner.max_step);
    const float before = corner.weight;
    corner = {std::clamp(corner.target_weight, before - step, before + step), corner.valence,
              corner.node_count};
    assert(corner.weight >= 0 && corner.weight <= 1);
    status.changed = status.changed || corner.weight != before;
    status.is_busy = status.is_busy || corner.weight != needed;
}

}  // namespace

MorphStatus update_morph_weights(std::span<LodNode* const> nodes, const LodCamera& camera, double lod_bias,
                                 TileStore& store) {
    // List each corner once, with the highest error ratio of the nodes around it.
    std::vector<MorphCorner*> corners;
    for (const LodNode* node : nodes) {
        const double error_ratio =
            std::max(lod_bias * std::max(node->error_ratio, parent_ratio_factor * node->child_error_ratio),
                     node->ratio_from_children);
        for (MorphCorner* corner : node->corners) {
            if (!std::exchange(corner->visited, true)) corners.push_back(corner);
            corner->error_ratio = std::max(corner->error_ratio, error_ratio);
            corner->pinned = corner->pinned || node->pinned;
        }
    }
    MorphStatus status;
    for (LodNode* node : nodes) prepare_node(*node, camera, store, status);
    for (MorphCorner* corner : corners) corner->target_weight = allowed_weight(*corner);
    for (const LodNode* node : nodes) {
        if (node->child_tile) limit_morph_steps(*node, camera);
    }
    for (MorphCorner* corner : corners) step_corner(*corner, status);
    return status;
}

}  // namespace tafoni::stream
