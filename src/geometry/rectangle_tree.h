// A 2D bounding volume hierarchy for overlap queries on rectangles.
#pragma once

#include <tafoni/asset/figure.h>

#include <span>
#include <vector>

namespace tafoni {

/// Rectangles in a bounding volume hierarchy, so that those far from a query cost next to nothing.
class RectangleTree {
public:
    RectangleTree() = default;
    explicit RectangleTree(const std::vector<Rectangle>& rectangles);

    /// The indices of the rectangles that overlap or touch `area`, in ascending order.
    [[nodiscard]] std::vector<std::size_t> overlapping(const Rectangle& area) const;

private:
    /// The tree is implicit: a subtree is a range of `nodes_` with its root in the middle, and the ranges on
    /// either side are its children.
    struct TreeNode {
        Rectangle own;      ///< This node's rectangle.
        Rectangle subtree;  ///< The bounds of all the rectangles in its subtree.
        std::size_t index;  ///< The rectangle's position in the constructor's list.
    };

    static void build(std::span<TreeNode> nodes);
    static void search(std::span<const TreeNode> nodes, const Rectangle& area,
                       std::vector<std::size_t>& found);

    std::vector<TreeNode> nodes_;
};

}  // namespace tafoni
