// Corner cubes (Lagae and Dutre, 2006; Peytavie and others, 2009). Every vertex of a cubic lattice has one of
// two colours, so the corners of a cube select one of 256 tiles. A tile is made of 27 blocks: those round its
// corners, edges and faces, which it shares with its neighbours, and its own interior. A block's stones
// depend on the colours of the corners that it lies between, and on nothing else.
#pragma once

#include <tafoni/core/random.h>

#include "geometry/polytope.h"

#include <glm/ext/vector_int3_sized.hpp>
#include <glm/mat3x3.hpp>

#include <compare>

namespace tafoni::pile {

/// In lengths of the largest stone.
inline constexpr double tile_side = 2.8;

/// No stone lies farther than this from its block's middle, along an axis on which that is between two
/// corners.
inline constexpr double odd_reach = 1.1;

/// A block's middle, in half sides of a tile along the lattice's axes. All three are even at a corner, and
/// odd in an interior.
using Place = glm::i64vec3;

/// The lattice's axes, as columns. They are oblique, so that no stone recurs level with itself.
const glm::dmat3& lattice_axes();

/// In tile space.
glm::dvec3 middle_of(const Place& place);

/// The 27 steps from a block to those that it touches and to itself, by number. Opposite steps add up to 26.
inline constexpr int step_count = 27;
inline constexpr int no_step = 13;
inline glm::ivec3 step_of(int number) {
    return {number % 3 - 1, number / 3 % 3 - 1, number / 9 - 1};
}

/// All that a block's stones depend on.
struct BlockKind {
    /// A bit for each axis along which it lies between two corners.
    std::uint8_t odd_axes = 7;
    /// Bit x + 2y + 4z is the colour of the corner at that end of those axes.
    std::uint8_t colours = 0;

    /// More than any `number`.
    static constexpr int limit = 8 << 8;
    [[nodiscard]] int number() const { return odd_axes << 8 | colours; }

    [[nodiscard]] bool is_odd(int axis) const { return (odd_axes >> axis & 1) != 0; }
    /// 0 for a corner, 1 for an edge, 2 for a face, and 3 for an interior, which is also a whole tile.
    [[nodiscard]] int rank() const;

    /// Whether the block a step away is one of its own corners, edges or faces.
    [[nodiscard]] bool is_bounded_by(int step) const;
    /// For such a step, or for none.
    [[nodiscard]] BlockKind beside(int step) const;

    /// From the block's middle. Blocks of which neither bounds the other know nothing of each other, but
    /// their territories are apart.
    [[nodiscard]] std::vector<Plane> territory() const;

    friend auto operator<=>(const BlockKind&, const BlockKind&) = default;
};

BlockKind kind_at(const Place& place, const Random& colours);

}  // namespace tafoni::pile
