// The ways from a child in one parent's block of 2 x 2 to a child in the block of its neighbour, worked out
// once.
#pragma once

#include "relief/neighbourhood.h"

#include <array>

namespace tafoni::relief {

/// Where paths collide, the lower rank wins, and then the lower surface. Both keep every path falling.
enum Rank : std::uint8_t { leaving, at_knot, arriving, unclaimed };

struct Path {
    struct Stop {
        /// From the path's first child.
        std::int8_t x;
        std::int8_t z;
        Direction onward;
        Rank rank;
        /// Of the way from the first child to the last.
        float share;
    };

    /// All but the last child.
    std::array<Stop, 5> stops;
    std::uint8_t length = 0;
    /// The parent whose block it cuts across, if any.
    Direction crossing = nowhere;
};

class Paths {
public:
    static const Paths& of(const Neighbourhood& neighbourhood);

    /// `from` and `to` number a block's children row by row. Where two ways are as short, `side` picks one.
    [[nodiscard]] const Path& direct(Direction direction, int from, int to, int side) const {
        return direct_[direction][from][to][side];
    }
    /// Through the corner that two blocks share, so that it crosses no other. Only for diagonals.
    [[nodiscard]] const Path& by_corner(Direction direction, int from, int to) const {
        return by_corner_[direction][from][to];
    }

    /// Through the child midway between the two parents, which two charts agree on however they are turned.
    [[nodiscard]] const Path& by_midpoint(Direction direction, int from, int to, int lean) const {
        return by_midpoint_[direction][from][to][lean];
    }

private:
    explicit Paths(const Neighbourhood& neighbourhood);

    Path direct_[nowhere][4][4][2];
    Path by_corner_[nowhere][4][4];
    Path by_midpoint_[nowhere][4][4][2];
};

}  // namespace tafoni::relief
