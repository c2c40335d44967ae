// Looks for the place that shows a scatter best.
#include "core/float_mode.h"
#include "core/work.h"
#include "scatter/world.h"

namespace tafoni {
namespace {

using namespace scatter;

/// The ground is looked at every 2^level metres, in so many rings of fields around the start.
constexpr int search_level = 3;
constexpr double search_spacing = 1 << search_level;
constexpr int rings = 5;
/// Once a place has this share of the stones that it could, no wider ring is searched.
constexpr double good_enough = 0.85;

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

/// The middle counts as much as all the nodes within `reach` of it.
double score_at(const Grid<double>& shares, int column, int row, int reach) {
    double sum = 0;
    for (int z = row - reach; z <= row + reach; ++z) {
        for (int x = column - reach; x <= column + reach; ++x) sum += shares(x, z);
    }
    return (shares(column, row) + sum / ((2 * reach + 1) * (2 * reach + 1))) / 2;
}

Find best_in(const Scatter::World& world, const FieldKey& key, int reach) {
    const glm::dvec3 corner = glm::dvec3(key.x, 0, key.z) * (field_cells * search_spacing);
    const Grid<double> shares = stoniness(world, key, corner);
    Find best;
    for (int row = reach; row + reach <= field_cells; ++row) {
        for (int column = reach; column + reach <= field_cells; ++column) {
            const double score = shares(column, row) > 0 ? score_at(shares, column, row, reach) : 0;
            if (score > best.score)
                best = {score, {key.chart, corner + glm::dvec3(column, 0, row) * search_spacing}};
        }
    }
    return best;
}

}  // namespace

glm::dvec3 Scatter::stony_place(const glm::dvec3& position, double radius, const Context& context) const {
    const StandardFloatMode mode;
    const World& world = *world_;
    world.check(position);
    const ChartPlace start = world.space.place_of(position);
    const glm::i64vec3 middle = glm::floor(start.at / (field_cells * search_spacing));
    const int reach =
        radius > 0 ? static_cast<int>(std::min(radius / search_spacing + 1, field_cells / 4.0)) : 0;
    Find best = {0, start};
    for (int ring = 0; ring <= rings && best.score < good_enough; ++ring) {
        std::vector<FieldKey> keys;
        for (int z = -ring; z <= ring; ++z) {
            for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring)
                keys.push_back({0, search_level, start.chart, middle.x + x, middle.z + z});
        }
        std::vector<Find> finds(keys.size());
        parallel_for(context, keys.size(), [&](std::size_t i) { finds[i] = best_in(world, keys[i], reach); });
        for (const Find& find : finds) best = find.score > best.score ? find : best;
    }
    return world.datum.at_height(world.space.position(best.place), 0);
}

}  // namespace tafoni
