#include "terrain/landmarks/hollows.h"

#include "asset/bilinear.h"
#include "terrain/stream_power.h"

namespace tafoni::terrain {
namespace {

constexpr int hollow_tile_cells = 16;
constexpr double silt_slope = 0.004;
/// A hollow holds a pond if it is at least this deep, and covers this many square metres.
constexpr float least_pond_depth = 1.5;
constexpr double least_pond_area = 600;

/// The nodes under the same still water as `first`. It marks them in `is_seen`.
std::vector<int> hollow_around(const DrainageGrid& grid, const Grid<float>& levels, int first,
                               std::vector<bool>& is_seen) {
    std::vector<int> hollow = {first};
    is_seen[first] = true;
    for (std::size_t i = 0; i < hollow.size(); ++i) {
        grid.for_each_neighbour(hollow[i], [&](int node) {
            if (is_seen[node] || levels.data()[node] <= grid.spot(node).visible_height()) return;
            is_seen[node] = true;
            hollow.push_back(node);
        });
    }
    return hollow;
}

/// The level of the pond at each node, or NaN.
Grid<float> pond_levels(const DrainageGrid& grid) {
    const Grid<float> levels = filled_ground(grid, 0);
    Grid<float> ponds(levels.width(), levels.height(), relief::no_water);
    std::vector<bool> is_seen(levels.size());
    for (int first = 0; first < grid.all().size(); ++first) {
        if (is_seen[first] || levels.data()[first] < grid.spot(first).visible_height() + least_pond_depth)
            continue;
        const std::vector<int> hollow = hollow_around(grid, levels, first, is_seen);
        if (static_cast<double>(hollow.size()) * grid.nodes.spacing * grid.nodes.spacing < least_pond_area)
            continue;
        for (const int node : hollow) {
            ponds.data()[node] = levels.data()[first];
            grid.for_each_neighbour(node, [&](int beside) {
                if (grid.spot(beside).height > levels.data()[first])
                    ponds.data()[beside] = levels.data()[first];
            });
        }
    }
    return ponds;
}

}  // namespace

Grid<float> filled_ground(const DrainageGrid& grid, double slope) {
    Grid<std::uint8_t> is_outlet(grid.nodes.width, grid.nodes.height);
    Grid<float> heights(grid.nodes.width, grid.nodes.height);
    for (int node = 0; node < grid.all().size(); ++node) {
        const Spot& spot = grid.spot(node);
        is_outlet.data()[node] = !grid.may_change(node) || spot.is_wet() || spot.is_paved ? 1 : 0;
        heights.data()[node] = spot.visible_height();
    }
    fill_to_outlets(is_outlet,
                    {heights.width(), heights.height(), static_cast<float>(slope * grid.nodes.spacing)},
                    heights);
    return heights;
}

Hollows::Hollows(const DrainageGrid& grid, Ponds ponds) : nodes_(grid.nodes) {
    const Grid<float> still = filled_ground(grid, 0);
    const Grid<float> silt = filled_ground(grid, silt_slope);
    const Grid<float> pond = ponds == Ponds::allowed
                                 ? pond_levels(grid)
                                 : Grid<float>(nodes_.width, nodes_.height, relief::no_water);
    Grid<Node> nodes(nodes_.width, nodes_.height);
    for (int node = 0; node < grid.all().size(); ++node) {
        const Spot& spot = grid.spot(node);
        const bool is_silted = still.data()[node] > spot.visible_height() && std::isnan(pond.data()[node]);
        nodes.data()[node] = {is_silted ? silt.data()[node] : spot.height, is_silted ? 1.0F : 0,
                              pond.data()[node]};
    }
    keep_tiles_of(nodes);
}

void Hollows::keep_tiles_of(const Grid<Node>& nodes) {
    const auto tiles_along = [](int count) { return (count - 2) / hollow_tile_cells + 1; };
    tiles_ = {tiles_along(nodes.width()), tiles_along(nodes.height())};
    for (int i = 0; i < std::ssize(tiles_); ++i) {
        const Region tile = {region_of(tiles_).x_of(i) * hollow_tile_cells,
                             region_of(tiles_).z_of(i) * hollow_tile_cells, hollow_tile_cells + 1,
                             hollow_tile_cells + 1};
        Grid<Node> part(part_of(nodes.view(), region_of(nodes), overlap(tile, region_of(nodes))));
        if (std::ranges::any_of(part,
                                [](const Node& node) { return node.silted > 0 || !std::isnan(node.pond); }))
            tiles_.data()[i] = std::move(part);
    }
}

void Hollows::shape(std::span<Spot> spots, const std::function<double(const glm::dvec2&)>& share_at) const {
    if (std::ranges::all_of(tiles_, [](const Grid<Node>& tile) { return tile.size() == 0; })) return;
    for (Spot& spot : spots) {
        const glm::dvec2 in_site = (spot.position - nodes_.origin) / nodes_.spacing;
        if (!contains({{0, 0}, glm::dvec2(nodes_.width, nodes_.height) - 2.0}, in_site) || spot.is_paved)
            continue;
        const glm::ivec2 index = glm::ivec2(in_site) / hollow_tile_cells;
        const Grid<Node>& tile = tiles_(index.x, index.y);
        if (tile.size() == 0) continue;
        const glm::dvec2 at = in_site - glm::dvec2(index * hollow_tile_cells);
        const float silt = std::min(3 * bilinear(tile, at, &Node::silted), 1.0F) *
                           (bilinear(tile, at, &Node::floor) - spot.height);
        if (silt > 0) {
            const float hold = std::exchange(spot.hold, 0);
            spot.excavate(spot.height + silt * share_at(spot.position), 0);
            spot.hold = hold;
        }
        const glm::ivec2 nearest = at + 0.5;
        if (const float pond = tile(nearest.x, nearest.y).pond; pond > spot.visible_height())
            spot.flood(relief::lake, pond);
    }
}

}  // namespace tafoni::terrain
