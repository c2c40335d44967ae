#include "relief/meanders.h"

#include "core/math.h"
#include "relief/control_points.h"
#include "relief/find_nodes.h"
#include "relief/river_course.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace tafoni::relief {
namespace {

/// Meanders are about eleven widths long (Leopold and Wolman, 1960). So they are made where the half-width is
/// this many cells, or up to twice as many.
constexpr float meandering_half_width = 0.2F;
/// Rivers this steep swing only the fraction `steep_swing` as far as those on flats.
constexpr float steep_river_slope = 0.05F;
constexpr float steep_swing = 0.3F;
/// A loop may cut through ground that stands this many cells above its banks.
constexpr float max_loop_cut = 0.25F;
/// A loop is drawn through this many points, which must lie less than a cell apart.
constexpr int loop_points = 32;

/// A node on a loop, and where the river passes through its cell.
struct LoopNode {
    int node;
    glm::vec2 offset;
    Direction onward = nowhere;
};

/// Swaps the reaches of rivers for loops within one plot.
class PlotMeanderer {
public:
    PlotMeanderer(const LevelParams& level, const Region& plot, LandGrid& land)
        : level_(level), random_(level.random.fork("loops")), interior_(plot.grown(-1)), land_(land) {}

    /// `rivers` are the plot's nodes whose rivers are the right size, in ascending order.
    void run(const std::vector<int>& rivers) {
        for (const int node : rivers) land_.role[node] |= is_free(node) ? unvisited : 0;
        std::vector<int> sources;
        std::ranges::copy_if(rivers, std::back_inserter(sources), [&](int node) {
            return is_unvisited(node) && !any_donor(node, [&](int donor) { return is_unvisited(donor); });
        });
        for (const int source : sources) follow(source);
        for (const int node : rivers) land_.role[node] &= ~unvisited;
    }

private:
    /// A flag in `role`, which is cleared again before `run` returns.
    static constexpr std::uint8_t unvisited = 64;

    [[nodiscard]] std::int64_t x_of(int node) const { return land_.region.x_of(node); }
    [[nodiscard]] std::int64_t z_of(int node) const { return land_.region.z_of(node); }
    [[nodiscard]] bool is_unvisited(int node) const { return (land_.role[node] & unvisited) != 0; }
    [[nodiscard]] bool is_river(int node) const { return land_.area[node] >= level_.rivers.min_area; }
    [[nodiscard]] float chance(int node, int which) const {
        return static_cast<float>(random_.uniform(2 * x_of(node) + which, z_of(node)));
    }

    /// Whether the node may change: it is in the plot's interior, is no sample of a DEM, and touches no
    /// water.
    [[nodiscard]] bool is_free(int node) const {
        if (!interior_.contains(x_of(node), z_of(node)) || (land_.role[node] & pinned) != 0) return false;
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            if (land_.water[node + land_.offset(direction)] != dry) return false;
        }
        return land_.water[node] == dry;
    }

    template <class Test>
    [[nodiscard]] bool any_donor(int node, const Test& test) const {
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            const int donor = node + land_.offset(direction);
            if (land_.receiver[donor] == opposite(direction) && test(donor)) return true;
        }
        return false;
    }

    /// The river's position at `node`, in cells from the node `origin`.
    [[nodiscard]] glm::vec2 position(int node, int origin) const {
        return glm::vec2(x_of(node) - x_of(origin), z_of(node) - z_of(origin)) + land_.channel_offset(node);
    }
    [[nodiscard]] float length(const glm::vec2& v) const {
        return std::sqrt(land_.neighbourhood.dot(v.x, v.y, v.x, v.y));
    }

    /// Loops the river from `node` down to alternate sides, each time as widely as there is room for.
    void follow(int node) {
        for (float side = chance(node, 0) < 0.5F ? 1 : -1; is_unvisited(node); side = -side) {
            const std::vector<int> reach = take_reach(node);
            for (const float size : {1.0F, 0.7F, 0.45F, 0.25F}) {
                if (try_loop(reach, side * size)) break;
            }
            node = reach.back();
        }
    }

    /// The nodes from `first` to half a meander downstream, or to a confluence if that is nearer.
    std::vector<int> take_reach(int first) {
        const float half_width = level_.rivers.half_width(land_.area[first]) / level_.cell;
        const float span = 1.2F + half_width * math::mix(4.0F, 14.0F, chance(first, 1));
        std::vector<int> reach = {first};
        for (int node = first; is_unvisited(node); node = reach.back()) {
            land_.role[node] &= ~unvisited;
            const int next = land_.receiver_of(node);
            reach.push_back(next);
            if (length(position(next, first) - position(first, first)) > span ||
                any_donor(next, [&](int donor) { return donor != node && is_river(donor); }))
                break;
        }
        return reach;
    }

    /// The cells that a cubic Bézier curve passes through, from the reach's first node to its last. `swing`
    /// is its size, and its sign the side. Cells share edges, so that no other channel can slip across the
    /// loop.
    [[nodiscard]] std::vector<LoopNode> trace_loop(int first, int last, float swing) const {
        const glm::vec2 from = position(first, first);
        const glm::vec2 chord = position(last, first) - from;
        const glm::vec2 out = swing * turned_left(land_.neighbourhood, chord);
        // The larger a loop, the more it bulges beyond its ends. It leans upstream, as real ones do.
        const float bulge = 0.55F * std::abs(swing) - 0.33F;
        const glm::vec2 controls[2] = {out - (bulge + 0.08F) * chord, out + (1 + bulge - 0.08F) * chord};
        const float cell_middle = cell_start(level_) + 0.5F;
        std::vector<LoopNode> loop = {{first, from}};
        glm::ivec2 cell = {0, 0};
        for (int i = 1; i <= loop_points; ++i) {
            const float t = static_cast<float>(i) / loop_points;
            const glm::vec2 point =
                from + 3 * t * (1 - t) * ((1 - t) * controls[0] + t * controls[1]) + t * t * t * chord;
            const glm::ivec2 target = i == loop_points
                                          ? glm::ivec2(x_of(last) - x_of(first), z_of(last) - z_of(first))
                                          : glm::ivec2(glm::floor(point - cell_start(level_)));
            while (cell != target) {
                const glm::ivec2 step = target.x != cell.x ? glm::ivec2(target.x > cell.x ? 1 : -1, 0)
                                                           : glm::ivec2(0, target.y > cell.y ? 1 : -1);
                cell += step;
                if (!interior_.contains(x_of(first) + cell.x, z_of(first) + cell.y)) return {};
                loop.back().onward = direction_of(step.x, step.y);
                loop.push_back(
                    {loop.back().node + land_.offset(loop.back().onward), point - glm::vec2(cell)});
            }
            // Of the points in a cell, the one nearest to its middle leaves the next level most room.
            const glm::vec2 offset = point - glm::vec2(cell);
            if (length(offset - cell_middle) < length(loop.back().offset - cell_middle))
                loop.back().offset = offset;
        }
        return loop;
    }

    /// Swaps `reach` for a loop of this relative size, whose sign is its side, if the ground there is low and
    /// free.
    bool try_loop(const std::vector<int>& reach, float size) {
        const int first = reach.front();
        const int last = reach.back();
        const float top = land_.surface[first];
        const float bottom = land_.surface[last];
        const float span = length(position(last, first) - position(first, first));
        if (span < 1.8F || !is_free(last)) return false;
        const float flatness = math::smoothstep(steep_river_slope, 0.0F,
                                                (top - bottom) / (span * level_.cell * level_.meanders));
        const float swing = size * math::mix(steep_swing, 1.0F, flatness) * std::sqrt(level_.meanders) *
                            math::mix(0.45F, 1.25F, chance(last, 0));
        if (std::abs(swing) < 0.07F) return false;
        const std::vector<LoopNode> loop = trace_loop(first, last, swing);
        const float depth = RiverSizes::depth(level_.rivers.half_width(land_.area[first]));
        const float highest_bank = top + 2 * depth + max_loop_cut * level_.cell;
        const auto is_open = [&](const LoopNode& stop) {
            const float height = land_.surface[stop.node];
            const bool is_own = std::ranges::find(reach, stop.node) != reach.end();
            return is_free(stop.node) && (is_own || !is_river(stop.node)) && height >= bottom &&
                   height <= highest_bank && std::ranges::count(loop, stop.node, &LoopNode::node) == 1;
        };
        if (loop.empty() || !std::ranges::all_of(loop, is_open)) return false;
        cut_loop(loop);
        for (const int node : reach) {
            if (std::ranges::find(loop, node, &LoopNode::node) == loop.end()) silt_up(node, depth);
        }
        return true;
    }

    /// Makes the loop the river's course, on an even grade.
    void cut_loop(const std::vector<LoopNode>& loop) {
        const float top = land_.surface[loop.front().node];
        const float bottom = land_.surface[loop.back().node];
        const float area = land_.area[loop.front().node];
        float height = top;
        land_.receiver[loop.front().node] = loop.front().onward;
        for (std::size_t i = 1; i + 1 < loop.size(); ++i) {
            const auto [node, offset, onward] = loop[i];
            const float graded =
                math::mix(top, bottom, static_cast<float>(i) / static_cast<float>(loop.size() - 1));
            height = std::max(std::min({height, graded, land_.surface[node]}), bottom);
            land_.ground[node] = land_.surface[node] = height;
            land_.area[node] = area;
            land_.role[node] = channel;
            land_.receiver[node] = onward;
            const glm::vec2 shift =
                glm::clamp(offset, cell_start(level_), cell_start(level_) + 1) * shifts_per_cell;
            land_.shift_x[node] = static_cast<std::int8_t>(shift.x);
            land_.shift_z[node] = static_cast<std::int8_t>(shift.y);
        }
    }

    /// Turns a node that the river has left into a dry channel, and raises it by up to `depth`.
    void silt_up(int node, float depth) {
        float height = land_.surface[node] + depth;
        float area = channel_nodes * level_.cell * level_.cell;
        std::ignore = any_donor(node, [&](int donor) {
            height = std::min(height, land_.surface[donor]);
            area = std::max(area, land_.area[donor]);
            return false;
        });
        land_.ground[node] = land_.surface[node] = height;
        land_.area[node] = std::min(area, land_.area[node]);
    }

    const LevelParams& level_;
    Random random_;
    Region interior_;
    LandGrid& land_;
};

/// The drainage area of a river whose half-width is this many cells.
float area_of_half_width(const LevelParams& level, float cells) {
    return RiverSizes::area_at(cells * level.cell / level.rivers.water_half_width);
}

}  // namespace

bool has_meanders(const LevelParams& level) {
    return level.meanders > 0 && area_of_half_width(level, 2 * meandering_half_width) > level.rivers.min_area;
}

void loop_rivers(const LevelParams& level, const LocalConditions& conditions, LandGrid& land) {
    if (!has_meanders(level)) return;
    const Region bounds = conditions.owned ? overlap(land.region, *conditions.owned) : land.region;
    const std::vector<int> rivers =
        find_channels(land, std::max(area_of_half_width(level, meandering_half_width), level.rivers.min_area),
                      area_of_half_width(level, 2 * meandering_half_width));
    std::vector<int> in_plot;
    for (const Region& plot : blocks_over(land.region, meander_plot_size)) {
        if (overlap(plot, bounds) != plot) continue;
        in_plot.clear();
        const auto from_row = [&](std::int64_t z) {
            return std::ranges::lower_bound(rivers, land.region.index(land.region.x, z));
        };
        std::copy_if(from_row(plot.z), from_row(plot.last_z() + 1), std::back_inserter(in_plot),
                     [&](int node) { return plot.contains(land.region.x_of(node), land.region.z_of(node)); });
        if (!in_plot.empty()) PlotMeanderer(level, plot, land).run(in_plot);
    }
}

}  // namespace tafoni::relief
