#include "relief/paths.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace tafoni::relief {
namespace {

/// Counted from the first block's north-west child.
using Children = std::vector<Step>;

/// Extends `children` to `goal` by the fewest steps, keeping to a line a little to one `side` of the straight
/// one.
void walk(const Neighbourhood& neighbourhood, Step goal, int side, Children& children) {
    const Step start = children.back();
    const auto straying = [&](Step child) {
        return std::abs(
            4 * ((child.x - start.x) * (goal.z - start.z) - (child.z - start.z) * (goal.x - start.x)) +
            (side == 1 ? -3 : 3));
    };
    for (Step here = start; here != goal; children.push_back(here)) {
        const Step left = {goal.x - here.x, goal.z - here.z};
        const Step across = {here.x + std::clamp(left.x, -1, 1), here.z + std::clamp(left.z, -1, 1)};
        Step first = across;
        Step second = {std::abs(left.x) >= std::abs(left.z) ? across.x : here.x,
                       std::abs(left.z) >= std::abs(left.x) ? across.z : here.z};
        if (direction_of(across.x - here.x, across.z - here.z) >= neighbourhood.count) {
            first = {across.x, here.z};
            second = {here.x, across.z};
        }
        here = straying(second) < straying(first) ? second : first;
    }
}

Path path_through(const Children& children, Direction direction) {
    Path path = {.length = static_cast<std::uint8_t>(children.size() - 1)};
    for (int i = 0; i < path.length; ++i) {
        const auto [x, z] = children[i];
        const Direction block = direction_of(x >> 1, z >> 1);
        if (block != nowhere && block != direction) path.crossing = block;
        path.stops.at(i) = {static_cast<std::int8_t>(x - children[0].x),
                            static_cast<std::int8_t>(z - children[0].z),
                            direction_of(children[i + 1].x - x, children[i + 1].z - z),
                            i == 0               ? at_knot
                            : block == direction ? arriving
                                                 : leaving};
    }
    return path;
}

}  // namespace

const Paths& Paths::of(const Neighbourhood& neighbourhood) {
    static const Paths on_squares(eight);
    static const Paths on_triangles(six);
    return neighbourhood.count == six.count ? on_triangles : on_squares;
}

Paths::Paths(const Neighbourhood& neighbourhood) {
    for (int way = 0; way < neighbourhood.count * 16; ++way) {
        const auto direction = static_cast<Direction>(way / 16);
        const int from = way / 4 % 4;
        const int to = way % 4;
        const Step step = steps[direction];
        const Step goal = {2 * step.x + to % 2, 2 * step.z + to / 2};
        for (int side = 0; side < 2; ++side) {
            Children children = {{from % 2, from / 2}};
            walk(neighbourhood, goal, side, children);
            direct_[direction][from][to][side] = path_through(children, direction);
        }
        if (step.x == 0 || step.z == 0) continue;
        const Step corner = {step.x > 0 ? 1 : 0, step.z > 0 ? 1 : 0};
        Children children = {{from % 2, from / 2}};
        walk(neighbourhood, corner, 0, children);
        children.push_back({corner.x + step.x, corner.z + step.z});
        walk(neighbourhood, goal, 0, children);
        by_corner_[direction][from][to] = path_through(children, direction);
    }
}

}  // namespace tafoni::relief
