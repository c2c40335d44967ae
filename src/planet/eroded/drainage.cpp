#include "planet/eroded/drainage.h"

#include "core/min_heap.h"

#include <cassert>

namespace tafoni::planet {
namespace {

using relief::Direction;

constexpr std::uint8_t unreached = 255;  ///< In `water`: the flood has not yet arrived.

/// A uniform number from 0 to 1 for each direction from a vertex, taken from ten of the random `bits`.
float uniform_for_direction(std::uint64_t bits, int direction) {
    return static_cast<float>(bits >> 10 * direction & 1023) / 1024;
}

Direction direction_to(const SphereGrid& grid, int from, int to) {
    const std::array<int, 6> around = grid.neighbours(from);
    return static_cast<Direction>(std::ranges::find(around, to) - around.begin());
}

/// Chooses each dry vertex's receiver again. The flood leaves the lowest neighbour as the receiver, which
/// makes rivers too straight. This takes the steepest descent after scaling each slope by a random factor.
void choose_receivers(const Random& random, SphereDrainage& drainage) {
    for (const int vertex : drainage.order) {
        if (drainage.water[vertex] != relief::dry) continue;
        const std::array<int, 6> around = drainage.surface.neighbours(vertex);
        const std::uint64_t bits = random.bits(vertex);
        float steepest = 0;
        for (Direction direction = 0; direction < 6; ++direction) {
            const float slope = (drainage.surface[vertex] - drainage.surface[around[direction]]) *
                                (0.35F + uniform_for_direction(bits, direction));
            if (slope <= steepest) continue;
            steepest = slope;
            drainage.receivers[vertex] = direction;
        }
    }
}

}  // namespace

SphereDrainage priority_flood(const SphereGrid& heights, const PriorityFloodParams& flooding) {
    const auto size = static_cast<std::size_t>(heights.size());
    SphereDrainage drainage = {SphereGrid(heights.level(), flooding.sea_level), std::vector(size, unreached),
                               std::vector(size, relief::nowhere)};
    // (height, vertex). The vertex breaks ties, so the order is deterministic.
    using QueueEntry = std::pair<float, int>;
    MinHeap<QueueEntry> queue;
    const auto flood_neighbours = [&](int from) {
        const float level = drainage.surface[from];
        for (const int vertex : heights.neighbours(from)) {
            if (drainage.water[vertex] != unreached) continue;
            const bool is_lake =
                heights[vertex] < level && !flooding.holds_water.empty() && flooding.holds_water[vertex] != 0;
            // Sediment rises by a random step, mostly small, so that filled plains are not uniform ramps.
            const float u = uniform_for_direction(flooding.random.bits(vertex), 0);
            drainage.water[vertex] = is_lake ? relief::lake : relief::dry;
            drainage.surface[vertex] =
                is_lake ? level
                        : std::max(heights[vertex], level + flooding.min_drop * (0.25F + 2.25F * u * u));
            drainage.receivers[vertex] = direction_to(heights, vertex, from);
            queue.emplace(drainage.surface[vertex], vertex);
        }
    };

    // Seed the flood with the sea and the sinks.
    for (int vertex = 0; vertex < heights.size(); ++vertex) {
        if (heights[vertex] <= flooding.sea_level) drainage.water[vertex] = relief::sea;
    }
    for (const int sink : flooding.sinks) {
        drainage.water[sink] = relief::lake;
        drainage.surface[sink] = heights[sink];
        queue.emplace(heights[sink], sink);
    }
    for (int vertex = 0; vertex < heights.size(); ++vertex) {
        if (drainage.water[vertex] == relief::sea) flood_neighbours(vertex);
    }
    while (!queue.empty()) {
        const int vertex = queue.top().second;
        queue.pop();
        if (drainage.receivers[vertex] != relief::nowhere) drainage.order.push_back(vertex);
        flood_neighbours(vertex);
    }
    assert(std::ranges::count(drainage.water, unreached) == 0);
    choose_receivers(flooding.random.fork("receivers"), drainage);
    return drainage;
}

SphereGrid accumulate_flow(const SphereDrainage& drainage, SphereGrid rain) {
    assert(rain.level() == drainage.surface.level());
    for (auto vertex = drainage.order.rbegin(); vertex != drainage.order.rend(); ++vertex)
        rain[drainage.receiver_of(*vertex)] += rain[*vertex];
    return rain;
}

std::pair<std::vector<Depression>, std::vector<int>> find_depressions(const SphereGrid& heights,
                                                                      const SphereDrainage& drainage,
                                                                      float min_depth) {
    const auto depth_at = [&](int vertex) { return drainage.surface[vertex] - heights[vertex]; };
    std::vector<Depression> depressions;
    std::vector<int> depression_of(heights.size(), -1);
    std::vector<int> stack;
    const auto push_if_filled = [&](int vertex) {
        if (depression_of[vertex] >= 0 || drainage.water[vertex] == relief::sea ||
            depth_at(vertex) <= min_depth)
            return;
        depression_of[vertex] = static_cast<int>(depressions.size());
        stack.push_back(vertex);
    };
    // Flood-fill each connected set of filled vertices.
    for (const int start : drainage.order) {
        Depression depression = {start, 0, 0};
        for (push_if_filled(start); !stack.empty(); ++depression.vertices) {
            const int vertex = stack.back();
            stack.pop_back();
            if (depth_at(vertex) > depression.depth)
                depression = {vertex, depth_at(vertex), depression.vertices};
            for (const int neighbour : heights.neighbours(vertex)) push_if_filled(neighbour);
        }
        if (depression.vertices > 0) depressions.push_back(depression);
    }
    return {std::move(depressions), std::move(depression_of)};
}

}  // namespace tafoni::planet
