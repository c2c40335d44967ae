#include "terrain/landmarks/diversions.h"

#include "asset/bilinear.h"
#include "geometry/outlines.h"
#include "terrain/landmarks/hollows.h"

#include <fmt/format.h>

namespace tafoni::terrain {
namespace {

/// A stream is blocked where its bed has moved by more than this many metres.
constexpr float blocking_change = 0.3F;
/// An outlet goes this many metres out of its way to end in water.
constexpr double dry_ending_cost = 400;
constexpr double dry_channel_width = 1.5;
constexpr std::size_t most_dry_channels = 12;

/// Digs a channel along a way that the grid's nodes trace, from one level down to another.
void dig_channel(Line way, const Range& levels, double width, Flow flow, DrainageGrid& grid,
                 Diversions& diversions) {
    const double step = std::max(grid.nodes.spacing, width / 3);
    way = smoothed(evenly_spaced(way, step), 8);
    std::vector<double> ceilings;
    double deepest = 0;
    for (const glm::dvec2& point : way) {
        const Spot& nearest = grid.spot(*grid.node_at(point));
        const double ground =
            bilinear(grid.spots, (point - grid.nodes.origin) / grid.nodes.spacing, &Spot::height);
        ceilings.push_back(
            std::min(levels.high, nearest.is_wet() ? nearest.water.surface
                                                   : ground - (flow == Flow::dry ? 0 : Channel::freeboard)));
    }
    ceilings.front() = levels.high;
    ceilings.back() = levels.low;
    std::vector<double> floors(way.size(), -INFINITY);
    floors.back() = levels.low;
    const std::vector<double> heights = falling_levels(way, ceilings, floors);
    Reach course;
    for (std::size_t i = 0; i < way.size(); ++i) {
        course.push_back(river_point(way[i], std::min(heights[i], levels.high), width));
        const Spot& nearest = grid.spot(*grid.node_at(way[i]));
        const bool is_end = i == 0 || i + 1 == way.size();
        course.back().joins = is_end && !nearest.is_wet() ? relief::river : nearest.water.kind;
        deepest = std::max(deepest, nearest.height - heights[i]);
    }
    diversions.channels.emplace_back(std::move(course), 8 + width + 3 * deepest, flow)
        .shape(grid.spots, {grid.nodes.spacing, true});
}

/// Whether the landmark has buried a point of a stream, or dug its bed away.
bool is_blocked(const DrainageGrid& grid, const RiverPoint& point) {
    const std::optional<int> node = grid.node_at(from_above(point.position));
    if (!node) return false;
    const Spot& spot = grid.spot(*node);
    return (spot.is_paved && grid.distances.data()[*node] <= 0) ||
           std::abs(spot.height - grid.before.data()[*node]) > blocking_change;
}

/// The reach, with all those that follow it downstream.
Reach continued(const Reach& reach, std::span<const Reach> streams) {
    Reach whole = reach;
    for (std::size_t count = 0; count < streams.size(); ++count) {
        const auto next = std::ranges::find(streams, whole.back().position,
                                            [](const Reach& each) { return each.front().position; });
        if (next == streams.end()) break;
        whole.insert(whole.end(), next->begin() + 1, next->end());
    }
    return whole;
}

/// A stream's points within the margin, before and after those that are blocked.
struct Blockage {
    Reach stretch;
    std::size_t first_blocked;
    std::size_t last_blocked;
};

std::optional<Blockage> blockage_of(const Reach& reach, std::span<const Reach> streams,
                                    const DrainageGrid& grid) {
    const Reach whole = continued(reach, streams);
    const auto blocked = [&](const RiverPoint& point) { return is_blocked(grid, point); };
    const auto first = std::find_if(whole.begin(), whole.begin() + std::ssize(reach), blocked);
    if (first == whole.begin() + std::ssize(reach)) return std::nullopt;
    const auto last = std::find_if(whole.rbegin(), whole.rend(), blocked).base() - 1;
    const auto node_of = [&](const RiverPoint& point) { return grid.node_at(from_above(point.position)); };
    const auto is_inside = [&](const RiverPoint& point) {
        return node_of(point) && grid.may_change(*node_of(point));
    };
    auto from = first;
    while (from != whole.begin() && is_inside(from[0]) && node_of(from[-1])) --from;
    auto to = last;
    while (to + 1 != whole.end() && is_inside(to[0]) && node_of(to[1])) ++to;
    return Blockage{Reach(from, to + 1), static_cast<std::size_t>(first - from),
                    static_cast<std::size_t>(last - from)};
}

void abandon(std::span<const RiverPoint> stretch, DrainageGrid& grid, Diversions& diversions) {
    if (stretch.size() < 2) return;
    std::vector<Station> stations;
    // At other spacings the stream runs up to a cell or two aside.
    for (const RiverPoint& point : stretch)
        stations.push_back({from_above(point.position), 0, point.width + 2 * grid.nodes.spacing});
    dry_up(diversions.abandoned.emplace_back(std::move(stations), 0), grid.spots, grid.nodes.spacing);
}

/// The index in the stretch of the point at each node, for the points from `first` up to `end`.
std::map<int, std::size_t> points_by_node(const DrainageGrid& grid, const Reach& stretch, std::size_t first,
                                          std::size_t end) {
    std::map<int, std::size_t> points;
    for (std::size_t i = first; i < end; ++i) points[*grid.node_at(from_above(stretch[i].position))] = i;
    return points;
}

/// The metres that a stream keeps from paving, or from the shore of a lake that stands above it.
double clearance_for(const RiverPoint& stream, const DrainageGrid& grid) {
    const auto is_above = [&](const Spot& spot) {
        return spot.is_lake_bed && spot.water.surface > stream.position.y &&
               grid.distances.data()[&spot - grid.spots.data()] <= 0;
    };
    if (std::ranges::any_of(grid.spots, &Spot::is_paved)) return stream.width / 2 + 5;
    return std::ranges::any_of(grid.spots, is_above) ? stream.width / 2 + 10 : -INFINITY;
}

/// Leads a stream from anywhere before its blockage to anywhere after it.
void divert(const Blockage& blockage, DrainageGrid& grid, Diversions& diversions) {
    const auto& [stretch, first_blocked, last_blocked] = blockage;
    // The rest of it is led round with the stream that it continues, or has its source under the landmark.
    if (first_blocked == 0)
        return abandon(std::span(stretch).first(std::min(last_blocked + 2, stretch.size())), grid,
                       diversions);
    const std::map<int, std::size_t> entries = points_by_node(grid, stretch, 0, first_blocked);
    const std::map<int, std::size_t> exits = points_by_node(grid, stretch, last_blocked + 1, stretch.size());
    const RiverPoint& entry = stretch[first_blocked - 1];
    WaterWay way = {.level = entry.position.y,
                    .floor = stretch.back().position.y,
                    .width = entry.width,
                    .clearance = clearance_for(entry, grid)};
    for (const auto& [node, index] : entries) way.starts.push_back(node);
    // It may also end in a lake, or in a channel that was dug for a larger stream.
    way.ending = [&](int node) {
        const Spot& spot = grid.spot(node);
        const auto holds_it = [&](const Channel& dug) { return dug.edge_distance(0)(spot.position) <= 0; };
        const bool takes_it = relief::is_standing(spot.water.kind) ||
                              (spot.is_wet() && std::ranges::any_of(diversions.channels, holds_it));
        return exits.contains(node) || (takes_it && spot.water.surface <= way.level) ? std::optional(0.0)
                                                                                     : std::nullopt;
    };
    Line line = least_cost_path(grid, way);
    if (line.empty()) {
        return diversions.diagnostics.push_back(
            {"leaves a stream no room to go round it, so it passes underneath", from_above(entry.position),
             "Give it a wider margin."});
    }
    const std::size_t from = entries.at(*grid.node_at(line.front()));
    const int end = *grid.node_at(line.back());
    const std::size_t to =
        exits.contains(end) ? exits.at(end) : std::min(last_blocked + 1, stretch.size() - 1);
    const double level = exits.contains(end) ? stretch[to].position.y : grid.spot(end).water.surface;
    if (grid.distances.data()[end] <= 0)
        diversions.inflow_width = std::max<double>(diversions.inflow_width, entry.width);
    abandon(std::span(stretch).subspan(from, to - from + 1), grid, diversions);
    dig_channel(std::move(line), {level, stretch[from].position.y}, entry.width, Flow::water, grid,
                diversions);
}

/// Whether a node beyond the margin had a way down that the landmark has closed.
bool is_dammed(const DrainageGrid& grid, const Grid<float>& filled, int node) {
    if (grid.may_change(node) || grid.spot(node).is_wet()) return false;
    bool had_way = false;
    bool has_way = false;
    grid.for_each_neighbour(node, [&](int next) {
        had_way = had_way || grid.before.data()[next] < grid.before.data()[node];
        has_way = has_way || filled.data()[next] < filled.data()[node];
    });
    return had_way && !has_way;
}

}  // namespace

void divert_streams(std::vector<Reach> streams, DrainageGrid& grid, Diversions& diversions) {
    std::ranges::stable_sort(streams, std::greater(), [](const Reach& reach) { return reach.back().area; });
    // All are found before any channel is dug, which would block others.
    std::vector<Blockage> blockages;
    for (const Reach& reach : streams) {
        if (std::optional<Blockage> blockage = blockage_of(reach, streams, grid))
            blockages.push_back(*std::move(blockage));
    }
    const auto lies_in = [](const Blockage& inner, const Blockage& outer) {
        const auto first = outer.stretch.begin() + static_cast<std::ptrdiff_t>(outer.first_blocked);
        return &inner != &outer && outer.first_blocked > 0 &&
               std::ranges::find(first + 1, outer.stretch.end(), inner.stretch[inner.first_blocked].position,
                                 &RiverPoint::position) != outer.stretch.end();
    };
    for (const Blockage& blockage : blockages) {
        if (std::ranges::none_of(blockages, [&](const Blockage& other) { return lies_in(blockage, other); }))
            divert(blockage, grid, diversions);
    }
}

std::optional<RiverPoint> lead_out(const Outflow& outflow, DrainageGrid& grid, Diversions& diversions) {
    std::vector<int> starts;
    for (int node = 0; node < grid.all().size(); ++node) {
        if (outflow.source ? node == grid.node_at(*outflow.source) : grid.distances.data()[node] <= 0)
            starts.push_back(node);
    }
    const auto ending = [&](int node) -> std::optional<double> {
        const Spot& spot = grid.spot(node);
        if (spot.visible_height() >= outflow.level - 0.02 || grid.distances.data()[node] <= 0)
            return std::nullopt;
        if (spot.is_wet()) return 0;
        if (!grid.may_change(node)) return dry_ending_cost;
        return spot.height == grid.before.data()[node] ? std::optional(3 * dry_ending_cost) : std::nullopt;
    };
    Line way = least_cost_path(grid, {starts, outflow.level, -INFINITY, outflow.width, -INFINITY, ending});
    if (way.empty()) {
        if (starts.empty()) return std::nullopt;
        diversions.diagnostics.push_back(
            {fmt::format("has no outlet, since nothing within its margin lies below {:.1f} m", outflow.level),
             grid.spot(starts[starts.size() / 2]).position, "Raise it, or give it a wider margin."});
        return std::nullopt;
    }
    const Spot end = grid.spot(*grid.node_at(way.back()));
    dig_channel(std::move(way), {end.visible_height(), outflow.level},
                std::max(outflow.width, diversions.inflow_width), Flow::water, grid, diversions);
    return end.is_wet() ? std::nullopt : std::optional(diversions.channels.back().course().back());
}

void open_dry_valleys(DrainageGrid& grid, Diversions& diversions) {
    Grid<float> filled = filled_ground(grid, 0);
    std::vector<std::pair<float, int>> dammed;
    for (int node = 0; node < grid.all().size(); ++node) {
        if (is_dammed(grid, filled, node)) dammed.emplace_back(filled.data()[node], node);
    }
    std::ranges::sort(dammed);
    dammed.resize(std::min(dammed.size(), most_dry_channels));
    for (const auto& dam : dammed) {
        const auto level = dam.first;
        const auto start = dam.second;
        const auto ending = [&](int node) -> std::optional<double> {
            const Spot& spot = grid.spot(node);
            const bool drains = spot.is_wet() || !grid.may_change(node) || filled.data()[node] == spot.height;
            return drains && spot.visible_height() < level - 0.05 ? std::optional(0.0) : std::nullopt;
        };
        Line way = least_cost_path(grid, {{start}, level, -INFINITY, dry_channel_width, -INFINITY, ending});
        if (way.empty()) continue;
        const double bottom = grid.spot(*grid.node_at(way.back())).visible_height();
        dig_channel(std::move(way), {bottom, level}, std::max(dry_channel_width, grid.nodes.spacing),
                    Flow::dry, grid, diversions);
    }
}

bool is_alongside(Corridor::Cursor& cursor, const Corridor& stretch, const glm::dvec2& position) {
    const std::optional<Corridor::Foot> foot = cursor.foot(position);
    return foot && foot->station.position != stretch.stations().front().position &&
           math::distance(foot->station.position, stretch.stations().back().position) > 1e-6;
}

void dry_up(const Corridor& abandoned, std::span<Spot> spots, double spacing) {
    Corridor::Cursor cursor(abandoned, spacing);
    for (Spot& spot : spots) {
        if (spot.water.kind != relief::river || !is_alongside(cursor, abandoned, spot.position)) continue;
        spot.drain();
        spot.water.area = 0;
    }
}

}  // namespace tafoni::terrain
