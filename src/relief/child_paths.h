// Lookup tables for redrawing a river channel on a grid of twice the resolution.
//
// Each node of the coarse grid (a *parent*) has a *block* of 2 x 2 nodes of the fine grid (its *children*),
// numbered 0 to 3 row by row. The channel passes through one child of each block, at its *control point*. So
// one coarse step becomes a short path of fine steps, as in this step east from child 2 to child 1:
//
//     . . | * B      A and B hold the control points,
//     A * | . .      and the path is A, *, *, B.
//
// The paths are precomputed for every direction and every pair of children.
#pragma once

#include "relief/neighbourhood.h"

#include <array>

namespace tafoni::relief {

/// Decides which path sets a child's height and flow direction where several pass through it. The lowest rank
/// wins, and ties go to the lower height. In order: a later child of a path that has not yet reached its
/// destination's block; a path's first child; a child in the destination's block; a child that no path uses.
enum PathRank : std::uint8_t { leaving, at_control_point, arriving, unclaimed };

/// The children that a channel passes through, from one parent's control point to that of the parent
/// downstream.
struct ChildPath {
    struct Step {
        /// The offset from the path's first child, in children.
        std::int8_t x;
        std::int8_t z;
        Direction onward;  ///< The direction of the next child.
        PathRank rank;
        /// The fraction of the way from the first child to the last.
        float t;
    };

    /// The path's children in order, without the final one, which starts the next path. Only the first
    /// `length` are used.
    std::array<Step, 5> stops;
    std::uint8_t length = 0;
    /// The direction of a third parent whose block the path cuts across, if any.
    Direction crossing = nowhere;
};

class ChildPaths {
public:
    static const ChildPaths& of(const Neighbourhood& neighbourhood);

    /// The shortest path from child `from` to child `to` of the block in `direction`. Where two paths are
    /// equally short, `tie_break` (0 or 1) picks one.
    [[nodiscard]] const ChildPath& direct(Direction direction, int from, int to, int tie_break) const {
        return direct_[direction][from][to][tie_break];
    }
    /// The path through the corner that two blocks share, which crosses no third block. Only for diagonals.
    [[nodiscard]] const ChildPath& by_corner(Direction direction, int from, int to) const {
        return by_corner_[direction][from][to];
    }

    /// The path through the child midway between the two parents. It is used at seams between the separate
    /// grids (*charts*) of a planet, because both charts agree on that child however they are rotated.
    /// `parity` is 0 if each parent coincides with child 0 of its block, and 1 if with child 3.
    [[nodiscard]] const ChildPath& by_midpoint(Direction direction, int from, int to, int parity) const {
        return by_midpoint_[direction][from][to][parity];
    }

private:
    explicit ChildPaths(const Neighbourhood& neighbourhood);

    // Indexed as the accessors' parameters are. `nowhere` is the number of directions.
    ChildPath direct_[nowhere][4][4][2];
    ChildPath by_corner_[nowhere][4][4];
    ChildPath by_midpoint_[nowhere][4][4][2];
};

}  // namespace tafoni::relief
