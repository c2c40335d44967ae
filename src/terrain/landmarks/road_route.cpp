// A hybrid A* search (Dolgov and others, 2008) over a road's position, heading and height. Each step turns by
// a few notches, and climbs as near to the ground as the grade allows, so every route has gentle bends and
// keeps its grade. What it pays for is length, turning, and the earth that it moves (Galin and others, 2010).
#include "terrain/landmarks/road_route.h"

#include "asset/bands.h"
#include "asset/bilinear.h"
#include "asset/region.h"
#include "core/min_heap.h"
#include "core/work.h"
#include "geometry/primitives.h"
#include "terrain/stream_power.h"

#include <fmt/format.h>

#include <unordered_set>

namespace tafoni::terrain {
namespace {

constexpr int road_headings = 32;
/// The notches of heading by which a step may turn. The sharpest make a hairpin in four steps.
constexpr std::array road_turns = {0, 1, -1, 2, -2, 4, -4};
/// The search leaves some of the grade for the length that is lost in rounding the bends.
constexpr double searched_grade_share = 0.9;
/// Points fewer steps apart than this are joined as they are drawn.
constexpr double least_searched_steps = 5;
/// The search is a beam: of the states that are about as far from the end, it follows only so many. Each
/// attempt follows more.
constexpr std::array route_beams = {250, 1000, 3000};

/// States at one place and heading differ if their depths do by about this many metres.
constexpr double road_stratum = 6;

constexpr int road_leap = 6;

struct RoadState {
    glm::dvec2 position;
    double height;
    int heading = -1;  ///< In notches. -1 at the road's start, where any will do.
    int parent = -1;
    int leap = -1;  ///< The state `road_leap` steps back.
    double cost = 0;
    double left = 0;   ///< The estimated cost from here to the end.
    double depth = 0;  ///< Below the ground, or if negative above it.
};

/// What a metre of road costs on ground of this slope, if a metre on a dry plain costs 1.
double siting_cost(const Spot& spot, double slope) {
    if (relief::is_standing(spot.water.kind)) return 10;
    const double steepness = std::clamp(slope - 0.3, 0.0, 2.0);
    return 1 + 0.5 * steepness * steepness + (spot.is_wet() ? 6 : 0) + (spot.is_paved ? 0 : 4 * spot.hold);
}

/// Estimates the cost from anywhere to a leg's end, for a road that could zigzag freely. It is Dijkstra's
/// algorithm on a coarse grid.
class CostToGo {
public:
    CostToGo(const BaseGround& base_ground, const Rectangle& area, const glm::dvec2& end, double grade,
             double step)
        : nodes_(
              base_ground.nodes_over(area, std::max(2.5 * step, math::distance(area.low, area.high) / 120))),
          costs_(nodes_.width, nodes_.height, INFINITY) {
        const Grid<Spot> spots = base_ground.read(nodes_);
        const Region all = region_of(spots);
        Grid<float> slopes(all.width, all.height);
        std::ranges::transform(spots, slopes.begin(), &Spot::visible_height);
        slopes = steepest_drops(slopes, alone({}));
        using Front = std::pair<float, int>;
        MinHeap<Front> front;
        const glm::ivec2 last = (end - nodes_.origin) / nodes_.spacing + 0.5;
        front.emplace(costs_(last.x, last.y) = 0, all.index(last.x, last.y));
        while (!front.empty()) {
            const auto cost = front.top().first;
            const auto node = front.top().second;
            front.pop();
            if (cost > costs_.data()[node]) continue;
            const Region here = {all.x_of(node), all.z_of(node), 1, 1};
            for_each_node(overlap(here.grown(2), all), [&](std::int64_t x, std::int64_t z) {
                const Spot& from = spots.data()[node];
                const Spot& to = spots.data()[all.index(x, z)];
                const double run = math::distance(from.position, to.position);
                if (run == 0) return;
                const double rise = std::abs(to.visible_height() - from.visible_height());
                const auto total = static_cast<float>(
                    cost + std::max(run, rise / grade) *
                               siting_cost(to, 1.2 * slopes.data()[all.index(x, z)] / nodes_.spacing));
                if (float& known = costs_.data()[all.index(x, z)]; total < known)
                    front.emplace(known = total, all.index(x, z));
            });
        }
    }

    double operator()(const glm::dvec2& position) const {
        return bilinear(costs_, (position - nodes_.origin) / nodes_.spacing);
    }

private:
    Window nodes_;
    Grid<float> costs_;
};

class LegSearch {
public:
    LegSearch(const BaseGround& base_ground, BaseGroundProbe& probe, const RoadState& start,
              const glm::dvec2& end, double grade, double step)
        : probe_(probe),
          start_(start),
          end_(end),
          end_height_(road_bed_height(probe.at(end))),
          grade_(grade),
          step_(step),
          area_(road_leg_bounds(start.position, end)),
          cost_to_go_(base_ground, area_, end, grade, step),
          strides_(ellipse_loop(glm::dvec2(step), road_headings)) {}

    /// The states from the start on, or none. They end within a step of the leg's end.
    std::vector<RoadState> run(int beam) {
        std::map<std::int64_t, int> followed;
        states_ = {{start_.position, start_.height, start_.heading}};
        visited_.clear();
        front_ = {};
        front_.emplace(0, 0);
        while (!front_.empty()) {
            const int index = front_.top().second;
            front_.pop();
            const RoadState state = states_[index];
            if (math::distance(state.position, end_) < step_ &&
                std::abs(state.height - end_height_) < 1.5 + 0.02 * grade_ * stages_ * step_)
                return way_to(index);
            int& count = followed[static_cast<std::int64_t>(std::min(state.left / stage_cost_, 2 * stages_))];
            if (count == beam || visited_.contains(key_of(state)) || meets_itself(state)) continue;
            visited_.insert(key_of(state));
            ++count;
            int& leap = states_[index].leap = index;
            for (int i = 0; i < road_leap && leap >= 0; ++i) leap = states_[leap].parent;
            for (int i = 0; i < (state.heading < 0 ? road_headings : std::ssize(road_turns)); ++i)
                state.heading < 0 ? step_from(index, i, 0) : step_from(index, state.heading, road_turns[i]);
        }
        return {};
    }

    /// Where the search came nearest to the end.
    [[nodiscard]] const glm::dvec2& farthest() const { return farthest_.second; }

private:
    /// States that share a key count as the same.
    [[nodiscard]] std::uint64_t key_of(const RoadState& state) const {
        const glm::vec<2, std::uint64_t> cell = (state.position - area_.low) / (0.7 * step_);
        const auto stratum = static_cast<std::uint64_t>(state.depth / road_stratum + 32.5);
        return cell.x << 40 | cell.y << 16 | stratum << 8 | static_cast<std::uint64_t>(state.heading + 2) / 2;
    }

    /// Whether the road has been here before, or so near that the two levels would have no bank between.
    [[nodiscard]] bool meets_itself(const RoadState& state) const {
        constexpr int nearest_steps = 4;
        constexpr int farthest_steps = 90;
        int index = state.parent;
        for (int back = 1; index >= 0 && back < farthest_steps;) {
            const RoadState& earlier = states_[index];
            const double room = 1.2 * step_ + 0.4 * std::abs(earlier.height - state.height);
            const double apart = math::distance(earlier.position, state.position);
            if (back >= nearest_steps && apart < room) return true;
            // From far off, it cannot come near within a few steps.
            const bool leaps = apart > room + 1.4 * road_leap * step_;
            index = leaps ? earlier.leap : earlier.parent;
            back += leaps ? road_leap : 1;
        }
        return false;
    }

    void step_from(int parent, int heading, int turn) {
        RoadState next = states_[parent];
        next.parent = parent;
        next.heading = (heading + turn + road_headings) % road_headings;
        next.position += strides_[next.heading];
        if (!contains(area_, next.position)) return;
        const auto [spot, gradient] = probe_.sample_with_gradient(next.position);
        const double bed = road_bed_height(spot);
        next.height = std::clamp(bed, next.height - grade_ * step_, next.height + grade_ * step_);
        next.depth = bed - next.height;
        const double depth = std::abs(next.depth);
        if (depth > 0.7 * deepest_road_earthworks || visited_.contains(key_of(next))) return;
        const bool must_meet_bed = spot.is_paved || (spot.is_wet() && next.height < bed);
        next.cost += step_ * (siting_cost(spot, math::length(gradient)) +
                              depth * (must_meet_bed ? 8 : 0.5 + 0.2 * depth) + 1.2 * turn * turn);
        next.left = cost_to_go_(next.position) + depth / grade_;
        if (next.left < farthest_.first) farthest_ = {next.left, next.position};
        front_.emplace(next.cost + next.left, static_cast<int>(states_.size()));
        states_.push_back(next);
    }

    [[nodiscard]] std::vector<RoadState> way_to(int index) const {
        std::vector<RoadState> way;
        for (; index >= 0; index = states_[index].parent) way.push_back(states_[index]);
        std::ranges::reverse(way);
        return way;
    }

    BaseGroundProbe& probe_;
    RoadState start_;
    glm::dvec2 end_;
    double end_height_;
    double grade_;
    double step_;
    Rectangle area_;
    CostToGo cost_to_go_;
    /// The fewest steps that the leg can take, and the estimated cost of one.
    double stages_ =
        std::max(math::distance(start_.position, end_), std::abs(start_.height - end_height_) / grade_) /
        step_;
    double stage_cost_ = std::max(cost_to_go_(start_.position) / stages_, step_);
    Loop strides_;  ///< A step in each heading.
    std::pair<double, glm::dvec2> farthest_ = {INFINITY, start_.position};

    std::vector<RoadState> states_;
    std::unordered_set<std::uint64_t> visited_;
    /// The estimated cost of the whole leg, and the state's index, which breaks ties.
    MinHeap<std::pair<double, int>> front_;
};

std::string remedy_for(const Line& leg, BaseGroundProbe& probe) {
    const auto is_flooded = [&](const glm::dvec2& point) {
        return relief::is_standing(probe.at(point).water.kind);
    };
    if (std::ranges::any_of(evenly_spaced(leg, 4 * probe.spacing()), is_flooded))
        return "Water lies in its way, and it has no bridges. Lead it round with points on land.";
    return "Give it a steeper grade, or more points to lead it round.";
}

}  // namespace

Rectangle road_leg_bounds(const glm::dvec2& from, const glm::dvec2& to) {
    constexpr Range detours = {250, 1500};
    return grown({glm::min(from, to), glm::max(from, to)},
                 std::clamp(0.6 * math::distance(from, to), detours.low, detours.high));
}

Line road_route(const Landmark& road, const BaseGround& base_ground) {
    const double step = std::max(1.3 * road.width, 7.0);
    BaseGroundProbe probe(base_ground, 1.2 * step);
    // The search runs downhill, where the land opens out and the end is easy to reach.
    Line points = road.points;
    const bool climbs = probe.at(points.front()).height < probe.at(points.back()).height;
    if (climbs) std::ranges::reverse(points);
    RoadState state = {points.front(), road_bed_height(probe.at(points.front()))};
    Line route = {state.position};
    for (const glm::dvec2& end : std::span(points).subspan(1)) {
        if (math::distance(state.position, end) < least_searched_steps * step) {
            route.push_back(end);
            state = {end, road_bed_height(probe.at(end))};
            continue;
        }
        LegSearch search(base_ground, probe, state, end, searched_grade_share * road.grade, step);
        std::vector<RoadState> way;
        for (std::size_t i = 0; i < route_beams.size() && way.empty(); ++i) way = search.run(route_beams[i]);
        if (way.empty()) {
            throw PlanningError({fmt::format("finds no way on within a grade of {}", road.grade),
                                 search.farthest(), remedy_for({state.position, end}, probe)});
        }
        for (std::size_t i = 1; i + 1 < way.size(); ++i) route.push_back(way[i].position);
        route.push_back(end);
        state = {end, way.back().height, way.back().heading};
    }
    if (climbs) std::ranges::reverse(route);
    return route;
}

}  // namespace tafoni::terrain
