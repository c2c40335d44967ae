#include "relief/shores.h"

#include "core/simd_for.h"
#include "relief/flag_scan.h"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

namespace tafoni::relief {
namespace {

/// Ground in open sea must rise this many times `level.min_drop` above the water to become an island. A DEM
/// (digital elevation model) often has its sea floor exactly at sea level, where interpolation alone would
/// raise specks of land.
constexpr float min_island_drops = 20;

/// Ground that is flooded only to keep a lake or sea connected (a strait) is cut this many times as deep as
/// it stood above the water.
constexpr float strait_depth_factor = 1.5F;

/// The parents that a child is interpolated from, as two pairs (0, 1) and (2, 3). A child at a cell's centre
/// has the two diagonals. One on an edge has that edge twice, and one on a parent has that parent four times.
using ParentNodes = std::array<int, 4>;

/// The water that a child may take from its parents.
struct InheritedWater {
    Water water = dry;
    float level = 0;  ///< The water's height.
    /// The child lies between two parents in this water, so it must be wet to keep them connected.
    bool connects = false;
};

template <class Test>
bool either_pair(const ParentNodes& parents, const Test& test) {
    return (test(parents[0]) && test(parents[1])) || (test(parents[2]) && test(parents[3]));
}

/// The highest lake or sea among the parents.
InheritedWater standing_water(const LandGrid& parent, const ParentNodes& parents) {
    InheritedWater flood = {.level = std::numeric_limits<float>::lowest()};
    float lowest = std::numeric_limits<float>::max();
    for (const int node : parents) {
        lowest = std::min(lowest, parent.surface[node]);
        if (!is_standing(parent.water[node]) || parent.surface[node] < flood.level) continue;
        flood = {static_cast<Water>(parent.water[node]), parent.surface[node]};
    }
    flood.connects = either_pair(parents, [&](int node) {
        return parent.water[node] == flood.water && parent.surface[node] == flood.level;
    });
    // If some parent is lower than the water, as beside a lake's outlet, the water would stand above the
    // land. It then spreads only where it is needed to stay connected.
    return flood.connects || lowest >= flood.level ? flood : InheritedWater{};
}

/// River water at the mean level of the wet parents, if any of them is a river.
InheritedWater river_water(const LandGrid& parent, const ParentNodes& parents) {
    const auto is_wet = [&](int node) { return parent.water[node] != dry; };
    const auto first =
        std::find_if(parents.begin(), parents.end(), [&](int node) { return parent.water[node] == river; });
    if (first == parents.end()) return {};
    // The mean is taken as an offset from one parent, so that equal levels stay exact.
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

/// Wets the child if it is below its parents' water, or is needed to keep that water connected.
/// `in_open_water` is true where all the cell's parents are standing water (lake or sea).
void flood_child(const LevelParams& level, const LandGrid& parent, const ParentNodes& parents,
                 bool in_open_water, LandGrid& child, int node) {
    // The OR of the `Water` values is `dry` only if all are, and counts as standing if any is.
    const int wetness = parent.water[parents[0]] | parent.water[parents[1]] | parent.water[parents[2]] |
                        parent.water[parents[3]];
    if (wetness == dry) return;
    InheritedWater flood = is_standing(wetness) ? standing_water(parent, parents) : InheritedWater{};
    if (flood.water == dry) flood = river_water(parent, parents);
    if (flood.water == dry) return;
    const float height_above_water = child.ground[node] - flood.level;
    // A child that coincides with a parent keeps that parent's water.
    const bool is_on_parent = parents[0] == parents[1];
    const bool is_island = flood.water == sea && in_open_water && !is_on_parent &&
                           height_above_water > min_island_drops * level.min_drop;
    if (height_above_water >= 0 && (!flood.connects || is_island)) return;
    child.water[node] = flood.water;
    child.surface[node] = flood.level;
    // A strait that only just stayed open would narrow to a straight line at finer levels.
    if (height_above_water > 0)
        child.ground[node] =
            flood.level - (flood.water == river ? 0 : strait_depth_factor * height_above_water);
}

/// The water among the four parents of a cell.
enum CellWater : std::uint8_t { all_dry, shore, open_water };

/// Floods the children of one row of parent cells after another.
class RowFlooder {
public:
    RowFlooder(const LevelParams& level, const LandGrid& parent, LandGrid& child)
        : level_(level),
          parent_(parent),
          child_(child),
          cells_(child.region.halved().width),
          column_phase_(static_cast<int>(child.region.x & 1)),
          kinds_(2 * cells_),
          waters_(2 * cells_),
          levels_(2 * cells_),
          undecided_(child.region.width + sizeof(std::uint64_t)) {}

    /// Reads the cells between the parents' rows `z` and `z + 1`.
    void read_cells(std::int64_t z) {
        corner_ = parent_.region.index(child_.region.x >> 1, z);
        const std::uint8_t* north = &parent_.water[corner_];
        const std::uint8_t* south = north + parent_.region.width;
        simd_for(cells_, [=, kinds = kinds_.data(), waters = waters_.data()](int i) {
            const auto any = static_cast<std::uint8_t>(north[i] | north[i + 1] | south[i] | south[i + 1]);
            const auto all = static_cast<std::uint8_t>(north[i] & north[i + 1] & south[i] & south[i + 1]);
            // 1 if any corner is wet, plus 1 if all are the same standing water.
            kinds[2 * i] = kinds[2 * i + 1] = static_cast<std::uint8_t>(
                (any != dry ? 1 : 0) + ((any == all ? 1 : 0) & (is_standing(all) ? 1 : 0)));
            waters[2 * i] = waters[2 * i + 1] = all;
        });
        simd_for(cells_, [surface = &parent_.surface[corner_], levels = levels_.data()](int i) {
            levels[2 * i] = levels[2 * i + 1] = surface[i];
        });
    }

    /// Dry land, and ground beneath open water, are set in bulk. Shores and shoals are decided one by one.
    void flood(int row) {
        const int first = row * child_.region.width;
        simd_for(child_.region.width, [kinds = &kinds_[column_phase_], waters = &waters_[column_phase_],
                                       levels = &levels_[column_phase_], ground = &child_.ground[first],
                                       surface = &child_.surface[first], water = &child_.water[first],
                                       undecided = undecided_.data()](int i) {
            const float height = ground[i];
            const float level = levels[i];
            const int is_under = static_cast<int>(kinds[i] == open_water) & static_cast<int>(height < level);
            surface[i] = is_under != 0 ? level : height;
            water[i] = static_cast<std::uint8_t>(waters[i] & -is_under);
            undecided[i] = static_cast<std::uint8_t>(kinds[i] & (is_under - 1));
        });
        for_each_flagged(undecided_.data(), child_.region.width, shore | open_water,
                         [&](int column) { flood_one(column, row); });
    }

private:
    void flood_one(int column, int row) const {
        const int first = corner_ + (column + column_phase_) / 2;
        const int east = (column + column_phase_) & 1;
        const auto south = static_cast<int>((child_.region.z + row) & 1);
        const int far_parent = first + east + south * parent_.region.width;
        // A child lies on a parent, midway along an edge, or in the middle of a square cell, between both
        // diagonals.
        const bool is_cell_centre =
            east == 1 && south == 1 && parent_.neighbourhood.count == eight_neighbours.count;
        const ParentNodes parents = is_cell_centre ? ParentNodes{first, far_parent, first + 1, far_parent - 1}
                                                   : ParentNodes{first, far_parent, first, far_parent};
        flood_child(level_, parent_, parents, undecided_[column] == open_water, child_,
                    row * child_.region.width + column);
    }

    const LevelParams& level_;
    const LandGrid& parent_;
    LandGrid& child_;
    int cells_;         ///< How many lie along a row.
    int column_phase_;  ///< 1 if a row starts midway through a cell, and otherwise 0.
    int corner_ = 0;    ///< The index of the first cell's north-west parent.
    /// For both columns of children in each cell: its `CellWater` and, if that is open, its `Water` and
    /// level.
    std::vector<std::uint8_t> kinds_;
    std::vector<std::uint8_t> waters_;
    std::vector<float> levels_;
    /// For each child of a row that is left to `flood_one`, its `CellWater`.
    std::vector<std::uint8_t> undecided_;
};

}  // namespace

void inherit_water(const LevelParams& level, const LandGrid& parent, LandGrid& child) {
    RowFlooder flooder(level, parent, child);
    for (int row = 0; row < child.region.height; ++row) {
        const std::int64_t z = child.region.z + row;
        if (row == 0 || (z & 1) == 0) flooder.read_cells(z >> 1);
        flooder.flood(row);
    }
}

}  // namespace tafoni::relief
