#include "pile/corner_cubes.h"

#include "core/math.h"
#include "core/vector_math.h"

#include <bit>
#include <cassert>

namespace tafoni::pile {
namespace {

/// Gathers the colours of the corners that a block with these odd axes lies between.
template <class ColourAt>
BlockKind block_kind_of(int odd_axes, const ColourAt& colour_at) {
    BlockKind kind = {static_cast<std::uint8_t>(odd_axes)};
    for (int corner = 0; corner < 8; ++corner) {
        if ((corner & ~odd_axes) == 0) kind.colours |= colour_at(corner) << corner;
    }
    return kind;
}

}  // namespace

const glm::dmat3& lattice_axes() {
    // If a short lattice vector were nearly horizontal, the same stone would visibly repeat along a level
    // row. This rotation avoids that for X, Y and Z alike: its entries, 2 sin(k pi / 7) / sqrt(7), have
    // ratios that are as far from simple fractions as three numbers can be.
    static const glm::dmat3 axes = [] {
        const auto sine = [](int sevenths) {
            return math::sin(sevenths * math::pi / 7) * 2 / std::sqrt(7.0);
        };
        const double a = sine(1);
        const double b = sine(2);
        const double c = sine(3);
        return glm::dmat3(a, b, c, c, a, -b, b, -c, a);
    }();
    return axes;
}

glm::dvec3 block_centre(const BlockCoord& coord) {
    return lattice_axes() * (glm::dvec3(coord) * (tile_side / 2));
}

int BlockKind::dimension() const {
    return std::popcount(odd_axes);
}

bool BlockKind::is_bounded_by(int neighbour) const {
    for (int axis = 0; axis < 3; ++axis) {
        if (neighbour_offset(neighbour)[axis] != 0 && !is_odd(axis)) return false;
    }
    return neighbour != self_neighbour;
}

BlockKind BlockKind::neighbour_kind(int neighbour) const {
    assert(neighbour == self_neighbour || is_bounded_by(neighbour));
    // A step along an odd axis leads to one end of the block. The neighbour there is even along that axis,
    // and keeps the colours of the corners at that end. Both masks have a bit for each axis.
    int neighbour_odd_axes = odd_axes;
    int positive_ends = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (neighbour_offset(neighbour)[axis] != 0) neighbour_odd_axes &= ~(1 << axis);
        if (neighbour_offset(neighbour)[axis] > 0) positive_ends |= 1 << axis;
    }
    return block_kind_of(neighbour_odd_axes,
                         [&](int corner) { return colours >> (corner | positive_ends) & 1; });
}

/// The territory holds the points that are nearer to a lattice plane along each even axis than along any odd
/// one.
std::vector<Plane> BlockKind::territory() const {
    std::vector<glm::dvec3> even_directions;
    std::vector<glm::dvec3> odd_directions;
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-1, 1})
            (is_odd(axis) ? odd_directions : even_directions).push_back(side * lattice_axes()[axis]);
    }
    // Each pair of directions gives the plane dot(point, even + odd) = tile_side / 2. A corner block has no
    // odd axis and an interior no even one, so a zero vector stands in.
    if (even_directions.empty()) even_directions.emplace_back(0);
    if (odd_directions.empty()) odd_directions.emplace_back(0);
    std::vector<Plane> planes;
    for (const glm::dvec3& even : even_directions) {
        for (const glm::dvec3& odd : odd_directions)
            planes.push_back({math::normalize(even + odd), tile_side / 2 / math::length(even + odd)});
    }
    return planes;
}

BlockKind kind_at(const BlockCoord& coord, const Random& colours) {
    const auto odd_axes = static_cast<int>((coord.x & 1) | (coord.y & 1) << 1 | (coord.z & 1) << 2);
    return block_kind_of(odd_axes, [&](int corner) {
        // Halving a block's coordinates, rounded down, gives the lattice vertex at its lowest corner.
        const BlockCoord vertex =
            (coord >> std::int64_t{1}) + BlockCoord(corner & 1, corner >> 1 & 1, corner >> 2);
        return colours.bits(static_cast<std::int64_t>(colours.bits(vertex.x, vertex.y)), vertex.z) & 1;
    });
}

}  // namespace tafoni::pile
