#include "pile/lattice.h"

#include "core/math.h"

#include <bit>

namespace tafoni::pile {
namespace {

/// The colours of the corners that a block with these odd axes lies between.
template <class ColourAt>
BlockKind kind_of(int odd_axes, const ColourAt& colour_at) {
    BlockKind kind = {static_cast<std::uint8_t>(odd_axes)};
    for (int corner = 0; corner < 8; ++corner) {
        if ((corner & ~odd_axes) == 0) kind.colours |= colour_at(corner) << corner;
    }
    return kind;
}

}  // namespace

const glm::dmat3& lattice_axes() {
    // These sines span a cubic field, which rationals approach as badly as three numbers can be approached.
    // So no short step of the lattice is nearly square to X, Y or Z.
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

glm::dvec3 middle_of(const Place& place) {
    return lattice_axes() * (glm::dvec3(place) * (tile_side / 2));
}

int BlockKind::rank() const {
    return std::popcount(odd_axes);
}

bool BlockKind::is_bounded_by(int step) const {
    for (int axis = 0; axis < 3; ++axis) {
        if (step_of(step)[axis] != 0 && !is_odd(axis)) return false;
    }
    return step != no_step;
}

BlockKind BlockKind::beside(int step) const {
    int still_odd = odd_axes;
    int far_ends = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (step_of(step)[axis] != 0) still_odd &= ~(1 << axis);
        if (step_of(step)[axis] > 0) far_ends |= 1 << axis;
    }
    return kind_of(still_odd, [&](int corner) { return colours >> (corner | far_ends) & 1; });
}

/// The points that are nearer to a lattice plane along each even axis than along any odd one.
std::vector<Plane> BlockKind::territory() const {
    std::vector<glm::dvec3> evens;
    std::vector<glm::dvec3> odds;
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-1, 1})
            (is_odd(axis) ? odds : evens).push_back(side * lattice_axes()[axis]);
    }
    if (evens.empty()) evens.emplace_back(0);
    if (odds.empty()) odds.emplace_back(0);
    std::vector<Plane> planes;
    for (const glm::dvec3& even : evens) {
        for (const glm::dvec3& odd : odds)
            planes.push_back({glm::normalize(even + odd), tile_side / 2 / glm::length(even + odd)});
    }
    return planes;
}

BlockKind kind_at(const Place& place, const Random& colours) {
    const auto odd_axes = static_cast<int>((place.x & 1) | (place.y & 1) << 1 | (place.z & 1) << 2);
    return kind_of(odd_axes, [&](int corner) {
        const Place vertex = (place >> std::int64_t{1}) + Place(corner & 1, corner >> 1 & 1, corner >> 2);
        return colours.bits(static_cast<std::int64_t>(colours.bits(vertex.x, vertex.y)), vertex.z) & 1;
    });
}

}  // namespace tafoni::pile
