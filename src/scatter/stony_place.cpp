// Looks for the place that shows a scatter best.
#include "core/float_mode.h"
#include "core/work.h"
#include "scatter/world.h"

#include <algorithm>
#include <optional>

namespace tafoni {
namespace {

using namespace scatter;

/// The ground is looked at every 2^level metres, in so many rings of fields around the start.
constexpr int search_level = 3;
constexpr double search_spacing = 1 << search_level;
constexpr int rings = 5;
/// Once a place has this share of the stones that it could, no wider ring is searched.
constexpr double good_enough = 0.85;
/// A view with a larger share of water than this is given up for one with half as much.
constexpr double most_water = 0.6;

enum class Places { any, ashore };

struct Find {
    double score = 0;
    ChartPlace place;
};

/// At each node, the mean over all layers of the share of their stones that lie there.
Grid<double> stoniness(const Scatter::World& world, FieldKey key, const glm::dvec3& corner) {
    Grid<double> shares(field_cells + 1, field_cells + 1, 0);
    for (key.layer = 0; key.layer < std::ssize(world.layers); ++key.layer) {
        const std::shared_ptr<const Field> field = world.field(key);
        const Welcome& welcome = world.layers[key.layer].welcome;
        for (int row = 0; row <= field_cells; ++row) {
            for (int column = 0; column <= field_cells; ++column) {
                const FieldNode& node = field->nodes(column, row);
                if (node.leeway <= 0) continue;
                const ChartPlace place = {key.chart, corner + glm::dvec3(column, 0, row) * search_spacing};
                shares(column, row) += node.leeway * welcome.richness_at(node, place) *
                                       welcome.mask_at(world.space.position(place)) /
                                       static_cast<double>(world.layers.size());
            }
        }
    }
    return shares;
}

double mean_around(const Grid<double>& values, int column, int row, int reach) {
    double sum = 0;
    for (int z = row - reach; z <= row + reach; ++z) {
        for (int x = column - reach; x <= column + reach; ++x) sum += values(x, z);
    }
    return sum / ((2 * reach + 1) * (2 * reach + 1));
}

/// 1 at each node that is under water.
Grid<double> wetness(const Scatter::World& world, const ChartPlace& corner, double spacing) {
    const glm::dmat3& frame = world.space.frame(corner.chart);
    const Grid<Habitat> habitats =
        world.surface->survey({world.space.on_chart(corner), frame[0], frame[2], spacing, field_cells + 1});
    Grid<double> wet(field_cells + 1, field_cells + 1);
    std::ranges::transform(habitats, wet.begin(), [](const Habitat& at) { return at.is_wet ? 1.0 : 0.0; });
    return wet;
}

bool is_mostly_water(const Scatter::World& world, const ChartPlace& place, double radius) {
    constexpr int middle = field_cells / 2;
    const ChartPlace corner = {place.chart, place.at - glm::dvec3(radius, 0, radius)};
    return mean_around(wetness(world, corner, radius / middle), middle, middle, middle) > most_water;
}

Find best_in(const Scatter::World& world, const FieldKey& key, int reach, Places places) {
    const glm::dvec3 corner = glm::dvec3(key.x, 0, key.z) * (field_cells * search_spacing);
    const Grid<double> shares = stoniness(world, key, corner);
    std::optional<Grid<double>> wet;
    if (places == Places::ashore) wet = wetness(world, {key.chart, corner}, search_spacing);
    Find best;
    for (int row = reach; row + reach <= field_cells; ++row) {
        for (int column = reach; column + reach <= field_cells; ++column) {
            if (shares(column, row) <= 0) continue;
            // The middle counts as much as all the nodes around it.
            const double score = (shares(column, row) + mean_around(shares, column, row, reach)) / 2;
            if (score > best.score && (!wet || mean_around(*wet, column, row, reach) <= most_water / 2))
                best = {score, {key.chart, corner + glm::dvec3(column, 0, row) * search_spacing}};
        }
    }
    return best;
}

Find best_near(const Scatter::World& world, const ChartPlace& start, int reach, Places places,
               const Context& context) {
    const glm::i64vec3 middle = glm::floor(start.at / (field_cells * search_spacing));
    Find best = {0, start};
    for (int ring = 0; ring <= rings && best.score < good_enough; ++ring) {
        std::vector<FieldKey> keys;
        for (int z = -ring; z <= ring; ++z) {
            for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring)
                keys.push_back({0, search_level, start.chart, middle.x + x, middle.z + z});
        }
        std::vector<Find> finds(keys.size());
        parallel_for(context, keys.size(),
                     [&](std::size_t i) { finds[i] = best_in(world, keys[i], reach, places); });
        for (const Find& find : finds) best = find.score > best.score ? find : best;
    }
    return best;
}

}  // namespace

glm::dvec3 Scatter::stony_place(const glm::dvec3& position, double radius, const Context& context) const {
    const StandardFloatMode mode;
    const World& world = *world_;
    world.check(position);
    const ChartPlace start = world.space.place_of(position);
    const int reach =
        radius > 0 ? static_cast<int>(std::min(radius / search_spacing + 1, field_cells / 4.0)) : 0;
    Find best = best_near(world, start, reach, Places::any, context);
    // A rock in open sea is all shore, and so scores well. A view wider than the search cannot leave the sea.
    if (radius > 0 && radius < rings * field_cells * search_spacing &&
        is_mostly_water(world, best.place, radius)) {
        const Find ashore = best_near(world, start, reach, Places::ashore, context);
        if (ashore.score > 0) best = ashore;
    }
    return world.datum.at_height(world.space.position(best.place), 0);
}

}  // namespace tafoni
