#include "relief/child_paths.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace tafoni::relief {
namespace {

/// Positions of children, from the first block's north-west child.
using ChildSequence = std::vector<Step>;

/// Appends the steps of a shortest grid path to `goal`, as Bresenham's algorithm would: each step is the one
/// of two candidates that stays nearer the straight line. `tie_break` (0 or 1) shifts that line a little to
/// one side or the other, to break ties.
void extend_to(const Neighbourhood& neighbourhood, Step goal, int tie_break, ChildSequence& children) {
    const Step start = children.back();
    // Proportional to the distance from the shifted line. The cross product is an integer, so a shift of 3/4
    // rules out ties, and scaling by 4 keeps everything in integers.
    const auto distance_from_line = [&](Step child) {
        return std::abs(
            4 * ((child.x - start.x) * (goal.z - start.z) - (child.z - start.z) * (goal.x - start.x)) +
            (tie_break == 1 ? -3 : 3));
    };
    for (Step here = start; here != goal; children.push_back(here)) {
        const Step remaining = {goal.x - here.x, goal.z - here.z};
        // The two candidates are the diagonal step and the step along the longer remaining axis. If the grid
        // lacks that diagonal, they are the steps along each axis.
        const Step diagonal = {here.x + std::clamp(remaining.x, -1, 1),
                               here.z + std::clamp(remaining.z, -1, 1)};
        Step first = diagonal;
        Step second = {std::abs(remaining.x) >= std::abs(remaining.z) ? diagonal.x : here.x,
                       std::abs(remaining.z) >= std::abs(remaining.x) ? diagonal.z : here.z};
        if (direction_of(diagonal.x - here.x, diagonal.z - here.z) >= neighbourhood.count) {
            first = {diagonal.x, here.z};
            second = {here.x, diagonal.z};
        }
        here = distance_from_line(second) < distance_from_line(first) ? second : first;
    }
}

/// Converts positions to a `ChildPath` whose destination block lies in `direction`.
ChildPath path_through(const ChildSequence& children, Direction direction) {
    ChildPath path = {.length = static_cast<std::uint8_t>(children.size() - 1)};
    for (int i = 0; i < path.length; ++i) {
        const auto [x, z] = children[i];
        // The direction of the block that holds this child, from the first block. `nowhere` is the first
        // block itself.
        const Direction block = direction_of(x >> 1, z >> 1);
        if (block != nowhere && block != direction) path.crossing = block;
        path.stops.at(i) = {static_cast<std::int8_t>(x - children[0].x),
                            static_cast<std::int8_t>(z - children[0].z),
                            direction_of(children[i + 1].x - x, children[i + 1].z - z),
                            i == 0               ? at_control_point
                            : block == direction ? arriving
                                                 : leaving,
                            static_cast<float>(i) / static_cast<float>(path.length)};
    }
    return path;
}

/// Builds a seam path in three legs: from `start` to an exit child in the first block, one step in
/// `direction` into the second block, and on to `goal`. The middle leg joins the midpoint between the two
/// parents to a child that coincides with a parent.
///
/// `t` is 0.5 at the midpoint and changes by a fixed amount for each step. So the two charts at a seam agree
/// on it, although each knows only its own half of the path.
ChildPath path_by_midpoint(const Neighbourhood& neighbourhood, Direction direction, Step start, Step goal,
                           int parity) {
    constexpr float t_per_step = 0.2F;
    const Step step = steps[direction];
    const Step midpoint = {parity + step.x, parity + step.z};
    const bool leaves_from_midpoint = direction_of(midpoint.x >> 1, midpoint.z >> 1) == nowhere;
    const Step exit = leaves_from_midpoint ? midpoint : Step{parity, parity};
    ChildSequence children = {start};
    extend_to(neighbourhood, exit, 0, children);
    const auto midpoint_index = static_cast<int>(children.size()) - (leaves_from_midpoint ? 1 : 0);
    children.push_back({exit.x + step.x, exit.z + step.z});
    extend_to(neighbourhood, goal, 0, children);
    ChildPath path = path_through(children, direction);
    for (int i = 1; i < path.length; ++i)
        path.stops[i].t = 0.5F + t_per_step * static_cast<float>(i - midpoint_index);
    return path;
}

}  // namespace

const ChildPaths& ChildPaths::of(const Neighbourhood& neighbourhood) {
    static const ChildPaths on_squares(eight_neighbours);
    static const ChildPaths on_triangles(six_neighbours);
    return neighbourhood.count == six_neighbours.count ? on_triangles : on_squares;
}

ChildPaths::ChildPaths(const Neighbourhood& neighbourhood) {
    // Every direction, with each of the 4 x 4 pairs of children.
    for (int combination = 0; combination < neighbourhood.count * 16; ++combination) {
        const auto direction = static_cast<Direction>(combination / 16);
        const int from = combination / 4 % 4;
        const int to = combination % 4;
        const Step step = steps[direction];
        const Step goal = {2 * step.x + to % 2, 2 * step.z + to / 2};
        for (int tie_break = 0; tie_break < 2; ++tie_break) {
            ChildSequence children = {{from % 2, from / 2}};
            extend_to(neighbourhood, goal, tie_break, children);
            direct_[direction][from][to][tie_break] = path_through(children, direction);
        }
        for (int parity = 0; parity < 2; ++parity)
            by_midpoint_[direction][from][to][parity] =
                path_by_midpoint(neighbourhood, direction, {from % 2, from / 2}, goal, parity);
        // Only diagonal neighbours share a corner.
        if (step.x == 0 || step.z == 0) continue;
        const Step corner = {step.x > 0 ? 1 : 0, step.z > 0 ? 1 : 0};
        ChildSequence children = {{from % 2, from / 2}};
        extend_to(neighbourhood, corner, 0, children);
        children.push_back({corner.x + step.x, corner.z + step.z});
        extend_to(neighbourhood, goal, 0, children);
        by_corner_[direction][from][to] = path_through(children, direction);
    }
}

}  // namespace tafoni::relief
