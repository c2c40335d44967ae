#include "terrain/landmarks/drainage_grid.h"

#include "core/min_heap.h"
#include "core/noise.h"

namespace tafoni::terrain {
namespace {

/// What each metre of depth adds to the cost of a metre of channel: dug, and banked up.
constexpr double digging_cost = 1.2;
constexpr double banking_cost = 6;
/// What a metre costs at the margin's outer edge, where there is no room for banks.
constexpr double cramped_cost = 6;

}  // namespace

DrainageGrid::DrainageGrid(const BaseGround& base_ground, const Form& form, const Rectangle& area,
                           double spacing)
    : nodes(base_ground.nodes_over(grown(area, 3 * spacing), spacing)),
      margin(form.plan().room()),
      spots(base_ground.read(nodes)),
      before(nodes.width, nodes.height),
      seen_before(nodes.width, nodes.height),
      distances(nodes.width, nodes.height) {
    std::ranges::transform(spots, before.begin(), &Spot::height);
    std::ranges::transform(spots, seen_before.begin(), &Spot::visible_height);
    std::ranges::transform(spots, distances.begin(),
                           [from_edge = form.edge_distance(margin)](const Spot& spot) {
                               return static_cast<float>(from_edge(spot.position));
                           });
    form.shape(spots, {nodes.spacing, true});
}

std::optional<int> DrainageGrid::node_at(const glm::dvec2& position) const {
    const glm::vec<2, std::int64_t> at = glm::floor((position - nodes.origin) / nodes.spacing + 0.5);
    return all().contains(at.x, at.y) ? std::optional(all().index(at.x, at.y)) : std::nullopt;
}

Line least_cost_path(const DrainageGrid& grid, const WaterWay& way) {
    struct Label {
        double cost = INFINITY;
        double level = 0;  ///< The water never rises, so this is the lowest ground so far.
        int parent = -1;
    };
    // Uneven ground makes it wind, even across a plain.
    const auto softness = [wavelength = 14 + 3.5 * way.width,
                           random = Random(Seed("ways"))](const glm::dvec2& position) {
        const double noise = gradient_noise(random, position.x / wavelength, position.y / wavelength);
        return 0.15 + 7 * noise * noise;
    };
    std::vector<Label> labels(grid.spots.size());
    // The cost, the node, and whether the way ends there.
    using Front = std::tuple<double, int, bool>;
    MinHeap<Front> front;
    for (const int start : way.starts) {
        labels[start] = {0, way.level};
        front.emplace(0, start, false);
    }
    while (!front.empty() && !std::get<bool>(front.top())) {
        const double cost = std::get<double>(front.top());
        const int node = std::get<int>(front.top());
        front.pop();
        if (cost > labels[node].cost) continue;
        const std::optional<double> ending = cost > 0 ? way.ending(node) : std::nullopt;
        if (ending) front.emplace(cost + *ending, node, true);
        if (cost > 0 && !grid.may_change(node)) continue;
        grid.for_each_neighbour(node, [&](int next) {
            const Spot& spot = grid.spot(next);
            if (spot.is_paved) return;
            const double ground = spot.visible_height();
            const double level = std::max(std::min(labels[node].level, ground), way.floor);
            const double distance = grid.distances.data()[next];
            const double rate =
                softness(spot.position) + digging_cost * std::max(ground - level, 0.0) +
                banking_cost * std::max(level - ground, 0.0) +
                cramped_cost * math::smoothstep(0.7 * grid.margin, grid.margin + 1e-9, distance) +
                (distance < way.clearance ? 10 * cramped_cost : 0);
            const double total = cost + rate * math::distance(grid.spot(node).position, spot.position);
            if (total >= labels[next].cost) return;
            labels[next] = {total, level, node};
            front.emplace(total, next, false);
        });
    }
    Line line;
    for (int node = front.empty() ? -1 : std::get<int>(front.top()); node >= 0; node = labels[node].parent)
        line.push_back(grid.spot(node).position);
    std::ranges::reverse(line);
    return line;
}

}  // namespace tafoni::terrain
