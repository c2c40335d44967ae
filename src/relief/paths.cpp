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
                                                 : leaving,
                            static_cast<float>(i) / static_cast<float>(path.length)};
    }
    return path;
}

/// The path passes the midpoint, and the own child of the parent whose block does not hold that. Its shares
/// count from the midpoint, so they rise even where each chart draws half, and guesses at the rest.
Path path_by_midpoint(const Neighbourhood& neighbourhood, Direction direction, Step start, Step goal,
                      int lean) {
    constexpr float share_of_step = 0.2F;
    const Step step = steps[direction];
    const Step midpoint = {lean + step.x, lean + step.z};
    const bool leaves_from_midpoint = direction_of(midpoint.x >> 1, midpoint.z >> 1) == nowhere;
    const Step exit = leaves_from_midpoint ? midpoint : Step{lean, lean};
    Children children = {start};
    walk(neighbourhood, exit, 0, children);
    const auto middle = static_cast<int>(children.size()) - (leaves_from_midpoint ? 1 : 0);
    children.push_back({exit.x + step.x, exit.z + step.z});
    walk(neighbourhood, goal, 0, children);
    Path path = path_through(children, direction);
    for (int i = 1; i < path.length; ++i)
        path.stops[i].share = 0.5F + share_of_step * static_cast<float>(i - middle);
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
        for (int lean = 0; lean < 2; ++lean)
            by_midpoint_[direction][from][to][lean] =
                path_by_midpoint(neighbourhood, direction, {from % 2, from / 2}, goal, lean);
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
