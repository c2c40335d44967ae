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

    /// The indices of those that overlap or touch `area`, in ascending order.
    [[nodiscard]] std::vector<std::size_t> overlapping(const Rectangle& area) const;

private:
    /// A range of nodes is a subtree. Its root is in the middle, and the halves are its children.
    struct Node {
        Rectangle own;
        Rectangle subtree;
        std::size_t index;
    };

    static void build(std::span<Node> nodes);
    static void search(std::span<const Node> nodes, const Rectangle& area, std::vector<std::size_t>& found);

    std::vector<Node> nodes_;
};

}  // namespace tafoni
