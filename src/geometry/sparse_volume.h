// Values on the nodes of a 3D integer grid, stored only in chosen bricks, and their isosurface.
#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/core/context.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace tafoni {

/// A brick is a cube of nodes. A node's index is its brick's index times `brick_nodes`, plus its place in the
/// brick, with X fastest.
class BrickGrid {
public:
    static constexpr int brick_side = 8;
    static constexpr std::uint32_t brick_nodes = brick_side * brick_side * brick_side;
    static constexpr std::uint32_t absent = ~0U;

    /// Stores the bricks at these distinct coordinates, which count in bricks.
    explicit BrickGrid(std::vector<glm::ivec3> bricks);

    [[nodiscard]] std::size_t bricks() const { return bricks_.size(); }
    [[nodiscard]] std::size_t nodes() const { return bricks_.size() * brick_nodes; }

    /// The coordinates of the brick that holds the node at `position`.
    static glm::ivec3 brick_at(const glm::ivec3& position) {
        return {position.x >> 3, position.y >> 3, position.z >> 3};
    }
    /// The index of the node at `position`, which must lie in `brick`.
    static std::uint32_t node_in(std::size_t brick, const glm::ivec3& position) {
        return brick * brick_nodes + (position.x & 7) + 8 * (position.y & 7) + 64 * (position.z & 7);
    }

    [[nodiscard]] glm::ivec3 position_of(std::uint32_t node) const {
        return bricks_[node / brick_nodes] * brick_side + place_of(node);
    }

    /// The indices of the 3 x 3 x 3 bricks round a brick, itself included. Some may be `absent`.
    [[nodiscard]] std::span<const std::uint32_t> around(std::size_t brick) const { return around_[brick]; }

    /// The node at `step` from `node`, or `absent`. No component of `step` may exceed `brick_side` in size.
    [[nodiscard]] std::uint32_t neighbour(std::uint32_t node, const glm::ivec3& step) const {
        const glm::ivec3 place = place_of(node) + step;
        const glm::ivec3 side = brick_at(place) + 1;
        const std::uint32_t brick = around_[node / brick_nodes][side.x + 3 * side.y + 9 * side.z];
        return brick == absent ? absent : node_in(brick, place);
    }

private:
    static glm::ivec3 place_of(std::uint32_t node) { return {node & 7, node >> 3 & 7, node >> 6 & 7}; }

    std::vector<glm::ivec3> bricks_;
    std::vector<std::array<std::uint32_t, 27>> around_;
};

/// The surface between the nodes of negative value and the others, in units of the grid, facing the others.
/// It is a welded, closed manifold, provided that no negative node adjoins an absent brick, even diagonally.
Mesh isosurface(const BrickGrid& grid, std::span<const float> values, const Context& context = {});

}  // namespace tafoni
