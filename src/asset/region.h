// Integer rectangles on an endless grid. A node is a grid point; x runs east and z south. Grids form a
// pyramid of levels of detail, in which each coarser level keeps every second node.
#pragma once

#include <tafoni/asset/grid.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <vector>

namespace tafoni {

/// A rectangle of nodes, whose north-west one is (x, z).
struct Region {
    std::int64_t x = 0;
    std::int64_t z = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] std::int64_t last_x() const { return x + width - 1; }
    [[nodiscard]] std::int64_t last_z() const { return z + height - 1; }
    [[nodiscard]] int size() const { return width * height; }

    [[nodiscard]] bool contains(std::int64_t node_x, std::int64_t node_z) const {
        return node_x >= x && node_x <= last_x() && node_z >= z && node_z <= last_z();
    }
    /// The row-major index of a node inside.
    [[nodiscard]] int index(std::int64_t node_x, std::int64_t node_z) const {
        return static_cast<int>((node_z - z) * width + (node_x - x));
    }
    /// The inverses of `index`.
    [[nodiscard]] std::int64_t x_of(int node) const { return x + node % width; }
    [[nodiscard]] std::int64_t z_of(int node) const { return z + node / width; }

    [[nodiscard]] Region grown(int margin) const {
        return {x - margin, z - margin, width + 2 * margin, height + 2 * margin};
    }
    /// Grown until its edges lie on multiples of `side`, a power of two.
    [[nodiscard]] Region aligned(int side) const {
        assert(std::has_single_bit(static_cast<unsigned>(side)));
        const std::int64_t mask = side - 1;
        return {x & ~mask, z & ~mask, static_cast<int>((last_x() | mask) - (x & ~mask) + 1),
                static_cast<int>((last_z() | mask) - (z & ~mask) + 1)};
    }
    /// The region on the next coarser level: every node (x, z) becomes (floor(x / 2), floor(z / 2)).
    [[nodiscard]] Region halved() const {
        return {x >> 1, z >> 1, static_cast<int>((last_x() >> 1) - (x >> 1) + 1),
                static_cast<int>((last_z() >> 1) - (z >> 1) + 1)};
    }

    friend bool operator==(const Region&, const Region&) = default;
};

/// The smallest rectangle that holds both. Either may be empty.
inline Region bounds_of(const Region& a, const Region& b) {
    if (a.width == 0 || b.width == 0) return a.width == 0 ? b : a;
    const std::int64_t x = std::min(a.x, b.x);
    const std::int64_t z = std::min(a.z, b.z);
    return {x, z, static_cast<int>(std::max(a.last_x(), b.last_x()) - x + 1),
            static_cast<int>(std::max(a.last_z(), b.last_z()) - z + 1)};
}

/// The intersection, of size 0 if they have no node in common.
inline Region overlap(const Region& a, const Region& b) {
    const std::int64_t x = std::max(a.x, b.x);
    const std::int64_t z = std::max(a.z, b.z);
    const std::int64_t width = std::min(a.last_x(), b.last_x()) - x + 1;
    const std::int64_t height = std::min(a.last_z(), b.last_z()) - z + 1;
    if (width <= 0 || height <= 0) return {x, z, 0, 0};
    return {x, z, static_cast<int>(width), static_cast<int>(height)};
}

/// The view of `part` within `grid`, which holds a sample for each node of `whole`.
template <class T>
GridView<T> part_of(GridView<T> grid, const Region& whole, const Region& part) {
    return grid.part(static_cast<int>(part.x - whole.x), static_cast<int>(part.z - whole.z), part.width,
                     part.height);
}

/// The squares of `side` x `side` nodes, aligned to multiples of `side`, that cover the region, row by row.
/// `side` is a power of two.
inline std::vector<Region> blocks_over(const Region& region, int side) {
    std::vector<Region> blocks;
    const Region whole = region.aligned(side);
    for (std::int64_t z = whole.z; z <= whole.last_z(); z += side) {
        for (std::int64_t x = whole.x; x <= whole.last_x(); x += side) blocks.push_back({x, z, side, side});
    }
    return blocks;
}

/// Calls `visit(x, z)` row by row.
template <class Visit>
void for_each_node(const Region& region, const Visit& visit) {
    for (std::int64_t z = region.z; z <= region.last_z(); ++z) {
        for (std::int64_t x = region.x; x <= region.last_x(); ++x) visit(x, z);
    }
}

}  // namespace tafoni
