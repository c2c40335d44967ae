#include "geometry/rectangle_tree.h"

#include <glm/common.hpp>

#include <algorithm>

namespace tafoni {
namespace {

bool rectangles_touch(const Rectangle& a, const Rectangle& b) {
    return a.high.x >= b.low.x && a.low.x <= b.high.x && a.high.y >= b.low.y && a.low.y <= b.high.y;
}

}  // namespace

RectangleTree::RectangleTree(const std::vector<Rectangle>& rectangles) {
    for (const Rectangle& rectangle : rectangles) nodes_.push_back({rectangle, rectangle, nodes_.size()});
    build(nodes_);
}

std::vector<std::size_t> RectangleTree::overlapping(const Rectangle& area) const {
    std::vector<std::size_t> found;
    search(nodes_, area, found);
    std::ranges::sort(found);
    return found;
}

void RectangleTree::build(std::span<TreeNode> nodes) {
    if (nodes.empty()) return;
    Rectangle bounds = nodes.front().own;
    for (const TreeNode& node : nodes)
        bounds = {glm::min(bounds.low, node.own.low), glm::max(bounds.high, node.own.high)};
    // Split at the median centre along the longer axis.
    const int axis = bounds.high.x - bounds.low.x > bounds.high.y - bounds.low.y ? 0 : 1;
    const std::size_t middle = nodes.size() / 2;
    std::ranges::nth_element(nodes, nodes.begin() + middle, {}, [axis](const TreeNode& node) {
        return node.own.low[axis] + node.own.high[axis];
    });
    nodes[middle].subtree = bounds;
    build(nodes.first(middle));
    build(nodes.subspan(middle + 1));
}

void RectangleTree::search(std::span<const TreeNode> nodes, const Rectangle& area,
                           std::vector<std::size_t>& found) {
    const std::size_t middle = nodes.size() / 2;
    if (nodes.empty() || !rectangles_touch(nodes[middle].subtree, area)) return;
    if (rectangles_touch(nodes[middle].own, area)) found.push_back(nodes[middle].index);
    search(nodes.first(middle), area, found);
    search(nodes.subspan(middle + 1), area, found);
}

}  // namespace tafoni
