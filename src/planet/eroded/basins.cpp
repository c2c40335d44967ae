#include "planet/eroded/basins.h"

#include <queue>

namespace tafoni::planet {
namespace {

using relief::Direction;

constexpr std::uint8_t unreached = 255;

/// A number from 0 to 1 for each direction from a vertex.
float whim(std::uint64_t bits, int direction) {
    return static_cast<float>(bits >> 10 * direction & 1023) / 1024;
}

Direction direction_to(const Globe& globe, int from, int to) {
    const std::array<int, 6> around = globe.neighbours(from);
    return static_cast<Direction>(std::ranges::find(around, to) - around.begin());
}

/// The flood comes from the lowest neighbour, which would lead rivers straight. Any lower one will do.
void choose_receivers(const Random& random, Drainage& drainage) {
    for (const int vertex : drainage.order) {
        if (drainage.water[vertex] != relief::dry) continue;
        const std::array<int, 6> around = drainage.surface.neighbours(vertex);
        const std::uint64_t bits = random.bits(vertex);
        float steepest = 0;
        for (Direction direction = 0; direction < 6; ++direction) {
            const float slope = (drainage.surface[vertex] - drainage.surface[around[direction]]) *
                                (0.35F + whim(bits, direction));
            if (slope <= steepest) continue;
            steepest = slope;
            drainage.receivers[vertex] = direction;
        }
    }
}

}  // namespace

Drainage drain(const Globe& heights, const Flooding& flooding) {
    const auto size = static_cast<std::size_t>(heights.size());
    Drainage drainage = {Globe(heights.level(), flooding.sea_level), std::vector(size, unreached),
                         std::vector(size, relief::nowhere)};
    using Entry = std::pair<float, int>;  // No two are equal, so the order is fixed.
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
    const auto spread = [&](int from) {
        const float level = drainage.surface[from];
        for (const int vertex : heights.neighbours(from)) {
            if (drainage.water[vertex] != unreached) continue;
            const bool is_lake =
                heights[vertex] < level && !flooding.holds_water.empty() && flooding.holds_water[vertex] != 0;
            const float roll = whim(flooding.random.bits(vertex), 0);
            drainage.water[vertex] = is_lake ? relief::lake : relief::dry;
            drainage.surface[vertex] =
                is_lake
                    ? level
                    : std::max(heights[vertex], level + flooding.least_drop * (0.25F + 2.25F * roll * roll));
            drainage.receivers[vertex] = direction_to(heights, vertex, from);
            front.emplace(drainage.surface[vertex], vertex);
        }
    };

    for (int vertex = 0; vertex < heights.size(); ++vertex) {
        if (heights[vertex] <= flooding.sea_level) drainage.water[vertex] = relief::sea;
    }
    for (const int sink : flooding.sinks) {
        drainage.water[sink] = relief::lake;
        drainage.surface[sink] = heights[sink];
        front.emplace(heights[sink], sink);
    }
    for (int vertex = 0; vertex < heights.size(); ++vertex) {
        if (drainage.water[vertex] == relief::sea) spread(vertex);
    }
    while (!front.empty()) {
        const int vertex = front.top().second;
        front.pop();
        if (drainage.receivers[vertex] != relief::nowhere) drainage.order.push_back(vertex);
        spread(vertex);
    }
    choose_receivers(flooding.random.fork("receivers"), drainage);
    return drainage;
}

Globe gather(const Drainage& drainage, Globe rain) {
    for (auto vertex = drainage.order.rbegin(); vertex != drainage.order.rend(); ++vertex)
        rain[drainage.receiver_of(*vertex)] += rain[*vertex];
    return rain;
}

std::pair<std::vector<Basin>, std::vector<int>> find_basins(const Globe& heights, const Drainage& drainage,
                                                            float least_depth) {
    const auto depth_at = [&](int vertex) { return drainage.surface[vertex] - heights[vertex]; };
    std::vector<Basin> basins;
    std::vector<int> basin_of(heights.size(), -1);
    std::vector<int> open;
    const auto enter = [&](int vertex) {
        if (basin_of[vertex] >= 0 || drainage.water[vertex] == relief::sea || depth_at(vertex) <= least_depth)
            return;
        basin_of[vertex] = static_cast<int>(basins.size());
        open.push_back(vertex);
    };
    for (const int start : drainage.order) {
        Basin basin = {start, 0, 0};
        for (enter(start); !open.empty(); ++basin.vertices) {
            const int vertex = open.back();
            open.pop_back();
            if (depth_at(vertex) > basin.depth) basin = {vertex, depth_at(vertex), basin.vertices};
            for (const int beside : heights.neighbours(vertex)) enter(beside);
        }
        if (basin.vertices > 0) basins.push_back(basin);
    }
    return {std::move(basins), std::move(basin_of)};
}

}  // namespace tafoni::planet
