// Searches a coarse level of detail for the best *view* (a candidate rectangle of ground), then searches
// within that view for a smaller one, down to the window's size.
#include "terrain/scenic.h"

#include "core/math.h"
#include "relief/style.h"
#include "terrain/has_dunes.h"
#include "terrain/world.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tafoni::terrain {
namespace {

/// Mountains and coasts are recognisable in a view this many metres wide. A smaller window is sought within
/// such a view.
constexpr double overview_size = 32768;
/// The width of the area searched, in views: for the first search, and for each later one.
constexpr double first_search_views = 16;
constexpr double later_search_views = 4;
/// A view is scored on at least this many nodes along its longer side.
constexpr double nodes_per_view = 16;
/// The ideal fraction of water in a view rises across `ideal_water_fractions` as the whole terrain's fraction
/// of sea rises across `world_water_fractions`. So a continent is shown with a little coast, and an
/// archipelago mostly as sea.
constexpr Range ideal_water_fractions = {0.12, 0.7};
constexpr Range world_water_fractions = {0.5, 0.8};

/// A world with fewer millimetres of rain a year than this looks best with no sea in view.
constexpr double arid_rainfall = 400;

/// Caps the sum of the slopes along both axes, so that a view of a cliff face does not win.
constexpr float max_scored_slope = 0.45F;

/// On a terrain with dunes, a view of nothing but sand scores this many times more than its ruggedness.
constexpr double dune_appeal = 20;

/// A rectangle in world metres.
struct ViewRectangle {
    glm::dvec2 corner;
    glm::dvec2 size;
};

/// Scores a view by its ruggedness, which counts several times over when the water fraction is near
/// `ideal_water`. `water` holds each node's `relief::Water`.
double scenic_score(GridView<const float> surface, GridView<const std::uint8_t> water, float spacing,
                    double ideal_water) {
    double ruggedness = 0;
    int wet_nodes = 0;
    for (int z = 1; z < surface.height; ++z) {
        for (int x = 1; x < surface.width; ++x) {
            ruggedness += std::min(
                std::abs(surface(x, z) - surface(x - 1, z)) + std::abs(surface(x, z) - surface(x, z - 1)),
                max_scored_slope * spacing);
            wet_nodes += relief::is_standing(water(x, z)) ? 1 : 0;
        }
    }
    const double wet_fraction = static_cast<double>(wet_nodes) / ((surface.width - 1) * (surface.height - 1));
    // On arid terrain the score falls with any water. Otherwise it rises until the view has `ideal_water`,
    // and then falls slowly. The small constant terms let ruggedness rank the views that would all score 0.
    if (ideal_water == 0) return ruggedness * math::smoothstep(0.15, 0.0, wet_fraction) + ruggedness / 100;
    const double water_score = math::smoothstep(0.0, ideal_water, wet_fraction);
    return ruggedness * (0.02 + water_score * water_score) * (1 - wet_fraction * (1 - ideal_water));
}

double mean_of(GridView<const float> values) {
    double sum = 0;
    for (int row = 0; row < values.height; ++row)
        sum = std::accumulate(values.row(row).begin(), values.row(row).end(), sum);
    return sum / (static_cast<double>(values.width) * values.height);
}

double ideal_water_fraction(const Terrain::World& world) {
    if (world.params.rainfall < arid_rainfall) return 0;
    // Estimate the terrain's fraction of sea from 32 x 32 nodes of level 2: a square about 2000 km wide,
    // which holds several seas.
    const Grid<float> heights = world.source->heights(2, {-16, -16, 32, 32});
    const auto wet_nodes =
        std::ranges::count_if(heights, [&](float height) { return height < world.params.sea_level; });
    return math::mix(ideal_water_fractions.low, ideal_water_fractions.high,
                     math::smoothstep(world_water_fractions.low, world_water_fractions.high,
                                      static_cast<double>(wet_nodes) / static_cast<double>(heights.size())));
}

/// Slides a view of this `size` over `within`, and returns the one that scores highest.
ViewRectangle best_view(const Terrain::World& world, const ViewRectangle& within, const glm::dvec2& size) {
    const int level = world.lattice.level_for(std::max(size.x, size.y) / nodes_per_view);
    const double spacing = world.lattice.spacing(level);
    const auto nodes = [spacing](double length) {
        return std::max(static_cast<int>(length / spacing), 1) + 1;
    };
    const Region region = {static_cast<std::int64_t>(std::floor(within.corner.x / spacing)),
                           static_cast<std::int64_t>(std::floor(within.corner.y / spacing)),
                           nodes(within.size.x), nodes(within.size.y)};
    // The finest levels have no water of their own, and show too little ground to choose by, so take the
    // centre.
    if (world.source->drained_level(level) != level)
        return {within.corner + (within.size - size) / 2.0, size};
    const WaterGrids grids = world.source->read_water(level, region, Reuse::likely);

    constexpr int stride = 3;
    // Coarse levels show fjords as dry canyons, which the finer ones flood.
    const bool precedes_fjords =
        world.params.glaciers > 0 && spacing > relief::coarsest_subsiding_spacing * world.params.scale;
    const double ideal_water = precedes_fjords ? 0 : ideal_water_fraction(world);
    ViewRectangle best = {within.corner, size};
    double best_score = -1;
    for (int z = 0; z + nodes(size.y) <= region.height; z += stride) {
        for (int x = 0; x + nodes(size.x) <= region.width; x += stride) {
            const auto seen = [&](const auto& grid) {
                return grid.view().part(x, z, nodes(size.x), nodes(size.y));
            };
            double score =
                scenic_score(seen(grids.surface), seen(grids.kind), static_cast<float>(spacing), ideal_water);
            if (has_dunes(world.params)) score *= 1 + dune_appeal * mean_of(seen(grids.sediment));
            if (score <= best_score) continue;
            best_score = score;
            best.corner = glm::dvec2(region.x + x, region.z + z) * spacing;
        }
    }
    return best;
}

}  // namespace

glm::dvec2 scenic_origin(const Terrain::World& world, const Window& shape) {
    const glm::dvec2 size = glm::dvec2(shape.width - 1, shape.height - 1) * shape.spacing;
    const double longer = std::max(size.x, size.y);
    const double overview = overview_size * world.params.scale;
    if (longer > overview * first_search_views) return {0, 0};  // So large a window shows everything.

    double side = std::max(longer, overview);
    ViewRectangle area = {glm::dvec2(-side * first_search_views / 2), glm::dvec2(side * first_search_views)};
    while (side > longer) {
        area = best_view(world, area, glm::dvec2(side));
        side /= later_search_views;
    }
    const glm::dvec2 corner = best_view(world, area, size).corner / shape.spacing;
    return glm::dvec2(std::floor(corner.x), std::floor(corner.y)) * shape.spacing;
}

}  // namespace tafoni::terrain
