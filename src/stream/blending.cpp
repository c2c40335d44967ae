#include "stream/blending.h"

namespace tafoni::stream {
namespace {

// As a node's need grows, its finer tile is asked for, and is then blended in. What is left of its error
// shrinks as it blends, so the blend need not be over when the need reaches 1.
constexpr double release_need = 0.6;
constexpr double fetch_need = 0.68;
constexpr double blend_need = 0.84;
constexpr double full_need = 1.05;
/// A parent is then blended in just as its children begin to blend.
constexpr double head_start = full_need / blend_need;

/// Even what moves no vertex changes colours, so a blend in view takes at least eight frames, or three
/// if it is overdue.
constexpr double longest_step = 1.0 / 8;
constexpr double longest_late_step = 1.0 / 3 + 1e-6;
/// So that ground which passes through the eye is blended in all the same.
constexpr double shortest_step = 1.0 / 4096;

float needed_weight(const Corner& corner) {
    const double share = (corner.need - blend_need) * (1 / (full_need - blend_need));
    return static_cast<float>(std::min(std::max(share, 0.0), 1.0));
}

/// The weight that it needs, if the rules let it move that way.
float goal_of(const Corner& corner) {
    const float goal = needed_weight(corner);
    const bool is_held = goal > corner.weight ? corner.ready < corner.valence : corner.pinned;
    return is_held ? corner.weight : goal;
}

bool is_blended_in(const Node& node) {
    return !node.parent || std::ranges::all_of(node.parent->corners,
                                               [](const Corner* corner) { return corner->weight == 1; });
}

void take_finer(Node& node, TilePointer finer, const Eye& eye) {
    node.finer = std::move(finer);
    if (!node.finer) return;
    Difference& most = node.shape.of_children = {};
    for (int i = 0; i < 4; ++i) {
        const glm::ivec2 piece = node.first_child_piece() + Node::offset_of(i);
        const PieceShape& child = node.finer->shapes(piece.x, piece.y);
        node.deep_error = std::max(node.deep_error, child.of_children.error);
        const auto [shift, error] = child.from_parent;
        most = {std::max(most.shift, shift), std::max(most.error, error)};
    }
    node.in_view = node.seen_by(eye).outside == 0;
}

/// A node must follow its neediest corner, and its parent must be blended in before it can.
void prepare(Node& node, const Eye& eye, TileStore& store, Blended& result) {
    double need = 0;
    for (const Corner* corner : node.corners) need = std::max(need, corner->need);
    if (node.parent) node.parent->children_need = std::max(node.parent->children_need, need * head_start);

    if (!node.finer && need >= fetch_need) {
        // Neighbours share their corners' need, and their own tells them apart.
        take_finer(node, store.get(node.finer_key(), node.tile, need + node.own_need / 16), eye);
        result.changed = result.changed || node.finer;
        result.is_busy = true;
    }
    if (!node.children && need < release_need) node.finer.reset();
    if (node.finer && is_blended_in(node)) {
        for (Corner* corner : node.corners) ++corner->ready;
    }
}

/// The most radians that a vertex of the node's children moves through, going from its target to its
/// position.
double widest_swing(const Node& node, const glm::dvec3& eye) {
    const double distance = node.reach().distance_to(eye);
    const double shift = node.shape.of_children.shift;
    if (distance > shift) return shift / distance;
    // So near, the box says too little.
    const glm::ivec2 first = node.first_child_piece() * piece_cells;
    const glm::vec3 local_eye = eye - node.finer->origin;
    float widest = 0;
    for (int row = first.y; row <= first.y + 2 * piece_cells; ++row) {
        for (int column = first.x; column <= first.x + 2 * piece_cells; ++column) {
            const glm::vec3 from = node.finer->targets(column, row) - local_eye;
            const glm::vec3 way = node.finer->positions(column, row) - node.finer->targets(column, row);
            const float squared_way = glm::dot(way, way);
            if (squared_way == 0) continue;
            const glm::vec3 nearest = from + way * std::clamp(-glm::dot(from, way) / squared_way, 0.0F, 1.0F);
            widest = std::max(widest, squared_way / glm::dot(nearest, nearest));
        }
    }
    return std::sqrt(widest);
}

/// The same for the stones on them, which also grow.
double widest_stone_swing(const Node& node, const glm::dvec3& eye) {
    double widest = 0;
    for (int i = 0; i < 4 && !node.finer->stones.empty(); ++i) {
        const Piece child = {.tile = node.finer,
                             .first = (node.first_child_piece() + Node::offset_of(i)) * piece_cells};
        for (const TileStone& stone : child.stones()) {
            const auto& [position, turn, scale] = stone.stone.transform;
            const double way = glm::distance(position, stone.target) + (stone.is_new ? scale : 0);
            if (way > 0)
                widest = std::max(widest, way / std::max(glm::distance(position, eye) - way - scale, way));
        }
    }
    return widest;
}

void limit_steps(const Node& node, const Eye& eye) {
    const auto moves = [](const Corner* corner) { return corner->goal != corner->weight; };
    const double jump = eye.view().jump;
    if (std::isinf(jump) || !node.in_view || std::ranges::none_of(node.corners, moves)) return;
    const double swing =
        std::max(widest_swing(node, eye.view().eye), widest_stone_swing(node, eye.view().eye));
    const double pixels = swing * eye.most_pixels_a_radian(node.reach());
    const double step = std::max(jump / pixels, shortest_step);
    for (Corner* corner : node.corners)
        corner->step = std::min({corner->step, step, corner->need > 1 ? longest_late_step : longest_step});
}

/// Also clears what was said of it.
void move(Corner& corner, Blended& result) {
    const float needed = needed_weight(corner);
    result.is_held_back = result.is_held_back || corner.goal < needed;
    const auto step = static_cast<float>(corner.step);
    const float before = corner.weight;
    corner = {std::clamp(corner.goal, before - step, before + step), corner.valence, corner.users};
    result.changed = result.changed || corner.weight != before;
    result.is_busy = result.is_busy || corner.weight != needed;
}

}  // namespace

Blended blend(std::span<Node* const> nodes, const Eye& eye, double thrift, TileStore& store) {
    std::vector<Corner*> corners;
    for (const Node* node : nodes) {
        const double need =
            std::max(thrift * std::max(node->own_need, head_start * node->deep_need), node->children_need);
        for (Corner* corner : node->corners) {
            if (!std::exchange(corner->visited, true)) corners.push_back(corner);
            corner->need = std::max(corner->need, need);
            corner->pinned = corner->pinned || node->pinned;
        }
    }
    Blended result;
    for (Node* node : nodes) prepare(*node, eye, store, result);
    for (Corner* corner : corners) corner->goal = goal_of(*corner);
    for (const Node* node : nodes) {
        if (node->finer) limit_steps(*node, eye);
    }
    for (Corner* corner : corners) move(*corner, result);
    return result;
}

}  // namespace tafoni::stream
