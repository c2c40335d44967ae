#include "relief/shores.h"

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <vector>

namespace tafoni::relief {
namespace {

/// A shoal must rise this many least drops above the sea to be an island. The sea of a survey is often level
/// with its floor, and interpolation alone would ruffle it.
constexpr float least_island = 20;

/// A strait is cut this many times as deep as the ground stood above it.
constexpr float strait_depth = 1.5F;

/// The nodes that a child lies between, each pair at the ends of a line through it. Some may be one node.
using Parents = std::array<int, 4>;

struct Flood {
    Water water = dry;
    float level = 0;
    /// The child lies on a line between two of that water's nodes.
    bool joins = false;
};

template <class Test>
bool either_pair(const Parents& parents, const Test& test) {
    return (test(parents[0]) && test(parents[1])) || (test(parents[2]) && test(parents[3]));
}

Flood standing_flood(const Land& parent, const Parents& parents) {
    Flood flood = {.level = std::numeric_limits<float>::lowest()};
    float lowest = std::numeric_limits<float>::max();
    for (const int node : parents) {
        lowest = std::min(lowest, parent.surface[node]);
        if (!is_standing(parent.water[node]) || parent.surface[node] < flood.level) continue;
        flood = {static_cast<Water>(parent.water[node]), parent.surface[node]};
    }
    flood.joins = either_pair(parents, [&](int node) {
        return parent.water[node] == flood.water && parent.surface[node] == flood.level;
    });
    // Beside an outlet, the lake would stand above the land.
    return flood.joins || lowest >= flood.level ? flood : Flood{};
}

Flood running_flood(const Land& parent, const Parents& parents) {
    const auto is_wet = [&](int node) { return parent.water[node] != dry; };
    const auto* first =
        std::find_if(parents.begin(), parents.end(), [&](int node) { return parent.water[node] == river; });
    if (first == parents.end()) return {};
    float excess = 0;
    float count = 0;
    for (const int node : parents) {
        if (!is_wet(node)) continue;
        excess += parent.surface[node] - parent.surface[*first];
        ++count;
    }
    float level = parent.surface[*first] + excess / count;
    // The child must not dam the water that passes through it along a diagonal.
    for (const int end : {0, 2}) {
        if (!is_wet(parents[end]) || !is_wet(parents[end + 1])) continue;
        level = std::min(level, std::max(parent.surface[parents[end]], parent.surface[parents[end + 1]]));
    }
    return {river, level, either_pair(parents, is_wet)};
}

void flood_child(const Level& level, const Land& parent, const Parents& parents, bool open, Land& child,
                 int node) {
    const int wetness = parent.water[parents[0]] | parent.water[parents[1]] | parent.water[parents[2]] |
                        parent.water[parents[3]];
    if (wetness == dry) return;
    Flood flood = is_standing(wetness) ? standing_flood(parent, parents) : Flood{};
    if (flood.water == dry) flood = running_flood(parent, parents);
    if (flood.water == dry) return;
    const float emergence = child.ground[node] - flood.level;
    const bool old_node = parents[0] == parents[1];
    const bool island =
        flood.water == sea && open && !old_node && emergence > least_island * level.least_drop;
    if (emergence >= 0 && (!flood.joins || island)) return;
    child.water[node] = flood.water;
    child.surface[node] = flood.level;
    // A strait that only just stayed open would narrow to a straight thread.
    if (emergence > 0)
        child.ground[node] = flood.level - (flood.water == river ? 0 : strait_depth * emergence);
}

/// What a cell of four parents holds.
enum Cell : std::uint8_t { all_dry, shore, open_water };

/// Floods one row of children. `corner` is the parent at the north-west of its first cell.
class RowFlood {
public:
    RowFlood(const Level& level, const Land& parent, int corner, Land& child, int row)
        : level_(level),
          parent_(parent),
          child_(child),
          corner_(corner),
          first_node_(row * child.region.width),
          lead_(static_cast<int>(child.region.x & 1)),
          south_(static_cast<int>((child.region.z + row) & 1)) {}

    void flood(std::span<const std::uint8_t> cells) const {
        for (auto run = cells.begin(); run != cells.end();) {
            const std::uint8_t kind = *run;
            const auto end =
                std::find_if(run, cells.end(), [kind](std::uint8_t other) { return other != kind; });
            const int first = std::max(2 * static_cast<int>(run - cells.begin()) - lead_, 0);
            const int last = std::min(2 * static_cast<int>(end - cells.begin()) - lead_, child_.region.width);
            if (kind == open_water) flood_open(first, last);
            for (int column = first; kind == shore && column < last; ++column) flood_one(column, false);
            run = end;
        }
    }

private:
    void flood_open(int first, int last) const {
        const int source = corner_ + (first + lead_) / 2;
        const float level = parent_.surface[source];
        const float* const ground = &child_.ground[first_node_];
        for (int column = first; column < last; ++column) {
            const auto shoal =
                static_cast<int>(std::find_if(ground + column, ground + last,
                                              [level](float height) { return height >= level; }) -
                                 ground);
            std::fill_n(&child_.surface[first_node_ + column], shoal - column, level);
            std::fill_n(&child_.water[first_node_ + column], shoal - column, parent_.water[source]);
            column = shoal;
            if (shoal < last) flood_one(shoal, true);
        }
    }

    void flood_one(int column, bool open) const {
        const int first = corner_ + (column + lead_) / 2;
        const int east = (column + lead_) & 1;
        const int across = first + east + south_ * parent_.region.width;
        const bool amid_four = east == 1 && south_ == 1 && parent_.neighbourhood.count == eight.count;
        const Parents parents =
            amid_four ? Parents{first, across, first + 1, across - 1} : Parents{first, across, first, across};
        flood_child(level_, parent_, parents, open, child_, first_node_ + column);
    }

    const Level& level_;
    const Land& parent_;
    Land& child_;
    int corner_;
    int first_node_;
    int lead_;
    int south_;
};

void classify(const std::uint8_t* north, const std::uint8_t* south, int count, std::uint8_t* cells) {
    for (int i = 0; i < count; ++i) {
        const auto any = static_cast<std::uint8_t>(north[i] | north[i + 1] | south[i] | south[i + 1]);
        const auto all = static_cast<std::uint8_t>(north[i] & north[i + 1] & south[i] & south[i + 1]);
        cells[i] = static_cast<std::uint8_t>((any != dry ? 1 : 0) +
                                             ((any == all ? 1 : 0) & (is_standing(all) ? 1 : 0)));
    }
}

}  // namespace

void inherit_water(const Level& level, const Land& parent, Land& child) {
    std::copy(child.ground.begin(), child.ground.end(), child.surface.begin());
    const Region corners = child.region.halved();
    std::vector<std::uint8_t> cells(corners.width);
    for (int row = 0; row < child.region.height; ++row) {
        const std::int64_t z = child.region.z + row;
        const int corner = parent.region.index(corners.x, z >> 1);
        if (row == 0 || (z & 1) == 0)
            classify(&parent.water[corner], &parent.water[corner + parent.region.width], corners.width,
                     cells.data());
        RowFlood(level, parent, corner, child, row).flood(cells);
    }
}

}  // namespace tafoni::relief
