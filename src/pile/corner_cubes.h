// Aperiodic tiling by corner cubes (Lagae and Dutre, 2006; Peytavie and others, 2009), which fills space with
// stones from a finite set. Every vertex of a cubic lattice has one of two colours, so the corners of a cube
// select one of 256 tiles. A tile is made of 27 blocks, each a region filled with stones: those round its
// corners, edges and faces, which it shares with its neighbours, and its own interior. A block's stones
// depend only on the colours of the corners that it lies between.
//
// Lengths are in tile space, where the largest stone is 1 long.
#pragma once

#include <tafoni/core/random.h>

#include "core/vector_math.h"
#include "geometry/polytope.h"

#include <glm/ext/vector_int3_sized.hpp>

#include <cassert>
#include <compare>

namespace tafoni::pile {

/// The side of one cube of the lattice.
inline constexpr double tile_side = 2.8;

/// No stone extends farther than this from its block's centre, along an axis on which the block lies between
/// two corners.
inline constexpr double max_odd_extent = 1.1;

/// A block's centre, in half sides of a tile along the lattice's axes. Along an *odd axis*, where its
/// coordinate is odd, the block lies between two corners. All three axes are even for a corner block, and odd
/// for an interior.
using BlockCoord = glm::i64vec3;

/// The lattice's orthonormal axes, as columns. They are tilted from X, Y and Z, so that no stone repeats at
/// the same height.
const glm::dmat3& lattice_axes();

/// The position of a block's centre, in tile space.
glm::dvec3 block_centre(const BlockCoord& coord);

/// A *neighbour* is an index into the 3 x 3 x 3 blocks round a block, itself included. Opposite neighbours
/// add up to 26.
inline constexpr int neighbour_count = 27;
inline constexpr int self_neighbour = 13;
inline glm::ivec3 neighbour_offset(int neighbour) {
    assert(neighbour >= 0 && neighbour < neighbour_count);
    return {neighbour % 3 - 1, neighbour / 3 % 3 - 1, neighbour / 9 - 1};
}

/// Everything that a block's stones depend on. Blocks of the same kind have the same stones.
struct BlockKind {
    /// A bit for each axis along which the block lies between two corners.
    std::uint8_t odd_axes = 7;
    /// Bit x + 2y + 4z is the colour of corner (x, y, z). Each coordinate is 0 or 1 along an odd axis, and 0
    /// along an even one.
    std::uint8_t colours = 0;

    /// An exclusive upper bound on `number()`.
    static constexpr int limit = 8 << 8;
    [[nodiscard]] int number() const { return odd_axes << 8 | colours; }

    [[nodiscard]] bool is_odd(int axis) const { return (odd_axes >> axis & 1) != 0; }
    /// 0 for a corner, 1 for an edge, 2 for a face, and 3 for an interior, whose kind also identifies a whole
    /// tile.
    [[nodiscard]] int dimension() const;

    /// Whether the neighbour is one of this block's own corners, edges or faces. Such blocks are filled
    /// first.
    [[nodiscard]] bool is_bounded_by(int neighbour) const;
    /// The kind of a neighbour that bounds this block, or of `self_neighbour`.
    [[nodiscard]] BlockKind neighbour_kind(int neighbour) const;

    /// The planes of the convex space that the block's stones must stay in, relative to its centre. Two
    /// blocks of which neither bounds the other are filled independently, so their territories are disjoint.
    [[nodiscard]] std::vector<Plane> territory() const;

    friend auto operator<=>(const BlockKind&, const BlockKind&) = default;
};

/// The kind of the block at `coord`. `colours` hashes each lattice vertex to its colour.
BlockKind kind_at(const BlockCoord& coord, const Random& colours);

}  // namespace tafoni::pile
