// `Scatter::stony_place`: finds a point near a given position where stones lie densely, such as for a camera.
//
// Each layer (kind of stone) has a suitability map, which says how well the ground meets its placement rules.
// The map is a grid of nodes, computed in square tiles, on a chart: the plane, or a face of the cube around a
// sphere. The search scores the nodes of ever wider rings of tiles. `Scatter::World` is the scatter's state.
#include "core/vector_math.h"
#include "core/work.h"
#include "platform/float_mode.h"
#include "scatter/world.h"

#include <algorithm>
#include <cassert>
#include <optional>

namespace tafoni {
namespace {

using namespace scatter;

/// The search reads nodes 2^`search_level` metres apart, in up to `search_rings` rings of tiles around the
/// start.
constexpr int search_level = 3;
constexpr double search_spacing = 1 << search_level;
constexpr int search_rings = 5;
/// Once a point has this fraction of the greatest possible density, no wider ring is searched.
constexpr double good_enough_score = 0.85;
/// If the surroundings of the best point have more than this fraction of water, the search is repeated among
/// points whose surroundings have at most `ashore_water_fraction`.
constexpr double max_water_fraction = 0.5;
constexpr double ashore_water_fraction = 0.3;

enum class WaterRule { ignore, avoid };

struct ScoredPoint {
    double score = 0;  ///< A mean relative density: 1 where nothing thins the stones out.
    ChartPoint point;
};

/// The fraction of the full density at each node of one suitability tile. `corner` is the chart coordinates
/// of the tile's first node.
Grid<double> tile_densities(const Scatter::World& world, SuitabilityKey key, const glm::dvec3& corner) {
    Grid<double> densities(suitability_tile_cells + 1, suitability_tile_cells + 1, 0);
    const std::shared_ptr<const SuitabilityTile> tile = world.suitability_tile(key);
    const SuitabilityMap& suitability = world.layers[key.layer].suitability;
    for (int row = 0; row <= suitability_tile_cells; ++row) {
        for (int column = 0; column <= suitability_tile_cells; ++column) {
            const SuitabilityNode& node = tile->nodes(column, row);
            if (node.suitability <= 0) continue;
            const ChartPoint point = {key.chart, corner + glm::dvec3(column, 0, row) * search_spacing};
            densities(column, row) = node.suitability * suitability.patch_density_at(node, point) *
                                     suitability.mask_at(world.domain.position(point));
        }
    }
    return densities;
}

/// The same for a layer of plants, which counts as full wherever any storey is fairly dense.
Grid<double> plant_densities(const Scatter::World& world, SuitabilityKey key, const glm::dvec3& corner) {
    constexpr double fairly_dense = 0.25;
    Grid<double> densities(suitability_tile_cells + 1, suitability_tile_cells + 1, 0);
    for (; key.storey < std::ssize(world.layers[key.layer].suitability.vegetation()->storeys());
         ++key.storey) {
        std::ranges::transform(
            densities, tile_densities(world, key, corner), densities.begin(),
            [](double most, double own) { return std::clamp(own / fairly_dense, most, 1.0); });
    }
    return densities;
}

/// The mean over all layers.
Grid<double> relative_densities(const Scatter::World& world, SuitabilityKey key, const glm::dvec3& corner) {
    Grid<double> densities(suitability_tile_cells + 1, suitability_tile_cells + 1, 0);
    const auto count = static_cast<double>(world.layers.size());
    for (key.layer = 0; key.layer < std::ssize(world.layers); ++key.layer) {
        const auto of_layer =
            world.layers[key.layer].params.plants.empty() ? tile_densities : plant_densities;
        std::ranges::transform(densities, of_layer(world, key, corner), densities.begin(),
                               [&](double sum, double own) { return sum + own / count; });
    }
    return densities;
}

double mean_around(const Grid<double>& values, int column, int row, int radius_nodes) {
    assert(radius_nodes >= 0 && std::min(column, row) >= radius_nodes);
    assert(column + radius_nodes < values.width() && row + radius_nodes < values.height());
    double sum = 0;
    for (int z = row - radius_nodes; z <= row + radius_nodes; ++z) {
        for (int x = column - radius_nodes; x <= column + radius_nodes; ++x) sum += values(x, z);
    }
    return sum / ((2 * radius_nodes + 1) * (2 * radius_nodes + 1));
}

/// 1 at each node that is under water, and 0 elsewhere, on a tile-sized grid from `corner` with nodes
/// `spacing` metres apart.
Grid<double> water_mask(const Scatter::World& world, const ChartPoint& corner, double spacing) {
    const glm::dmat3& frame = world.domain.frame(corner.chart);
    const Grid<Habitat> habitats = world.surface->survey(
        {world.domain.on_chart(corner), frame[0], frame[2], spacing, suitability_tile_cells + 1});
    Grid<double> wet(suitability_tile_cells + 1, suitability_tile_cells + 1);
    std::ranges::transform(habitats, wet.begin(),
                           [](const Habitat& habitat) { return habitat.is_wet ? 1.0 : 0.0; });
    return wet;
}

bool is_mostly_water(const Scatter::World& world, const ChartPoint& point, double radius) {
    constexpr int middle = suitability_tile_cells / 2;
    const ChartPoint corner = {point.chart, point.coords - glm::dvec3(radius, 0, radius)};
    return mean_around(water_mask(world, corner, radius / middle), middle, middle, middle) >
           max_water_fraction;
}

/// The node with the highest density, both there and within `radius_nodes` columns and rows.
ScoredPoint best_in_tile(const Scatter::World& world, const SuitabilityKey& key, int radius_nodes,
                         WaterRule water_rule) {
    const glm::dvec3 corner = glm::dvec3(key.x, 0, key.z) * (suitability_tile_cells * search_spacing);
    const Grid<double> densities = relative_densities(world, key, corner);
    std::optional<Grid<double>> wet;
    if (water_rule == WaterRule::avoid) wet = water_mask(world, {key.chart, corner}, search_spacing);
    ScoredPoint best;
    for (int row = radius_nodes; row + radius_nodes <= suitability_tile_cells; ++row) {
        for (int column = radius_nodes; column + radius_nodes <= suitability_tile_cells; ++column) {
            if (densities(column, row) <= 0) continue;
            // The centre node weighs as much as its whole neighbourhood.
            const double score =
                (densities(column, row) + mean_around(densities, column, row, radius_nodes)) / 2;
            if (score > best.score &&
                (!wet || mean_around(*wet, column, row, radius_nodes) <= ashore_water_fraction))
                best = {score, {key.chart, corner + glm::dvec3(column, 0, row) * search_spacing}};
        }
    }
    return best;
}

/// Searches square rings of tiles outwards from `start`, and returns the best point found.
ScoredPoint best_near(const Scatter::World& world, const ChartPoint& start, int radius_nodes,
                      WaterRule water_rule, const Context& context) {
    const glm::i64vec3 middle = glm::floor(start.coords / (suitability_tile_cells * search_spacing));
    ScoredPoint best = {0, start};
    for (int ring = 0; ring <= search_rings && best.score < good_enough_score; ++ring) {
        std::vector<SuitabilityKey> keys;
        for (int z = -ring; z <= ring; ++z) {
            // A ring has its whole first and last rows, and the two ends of each row between.
            for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring)
                keys.push_back({0, search_level, start.chart, middle.x + x, middle.z + z});
        }
        std::vector<ScoredPoint> tile_bests(keys.size());
        parallel_for(context, keys.size(), [&](std::size_t i) {
            tile_bests[i] = best_in_tile(world, keys[i], radius_nodes, water_rule);
        });
        for (const ScoredPoint& found : tile_bests) best = found.score > best.score ? found : best;
    }
    return best;
}

}  // namespace

/// `radius` is the metres around the point that should be stony too. The result lies at height 0.
glm::dvec3 Scatter::stony_place(const glm::dvec3& position, double radius, const Context& context) const {
    const StandardFloatMode mode;
    const World& world = *world_;
    world.check(position);
    const ChartPoint start = world.domain.chart_point_of(position);
    const int radius_nodes =
        radius > 0 ? static_cast<int>(std::min(radius / search_spacing + 1, suitability_tile_cells / 4.0))
                   : 0;
    ScoredPoint best = best_near(world, start, radius_nodes, WaterRule::ignore, context);
    // Rules that favour shores give a tiny island a high score, although it is surrounded by sea. In that
    // case search again for a point with more land around it, unless `radius` exceeds the area searched.
    if (radius > 0 && radius < search_rings * suitability_tile_cells * search_spacing &&
        is_mostly_water(world, best.point, radius)) {
        const ScoredPoint on_land = best_near(world, start, radius_nodes, WaterRule::avoid, context);
        if (on_land.score > 0) best = on_land;
    }
    return world.datum.at_height(world.domain.position(best.point), 0);
}

}  // namespace tafoni
