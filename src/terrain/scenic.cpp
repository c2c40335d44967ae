// Searches a coarse level for the best view, then searches that view for a smaller one, down to the window's
// size.
#include "terrain/scenic.h"

#include "core/math.h"
#include "terrain/world.h"

#include <algorithm>
#include <cmath>

namespace tafoni::terrain {
namespace {

/// Mountains and coasts can be told at this size. Smaller windows are looked for within such a view.
constexpr double overview_size = 32768;
/// The first search covers this many views each way, and each later one this many.
constexpr double first_search_views = 16;
constexpr double later_search_views = 4;
/// A view is judged by at least this many nodes along its longer side.
constexpr double nodes_per_view = 16;
/// The share of water that makes the best picture: the first in a world with this much water or less, and the
/// second in one of scattered islands.
constexpr Range best_water_share = {0.12, 0.7};
constexpr Range world_water_share = {0.5, 0.8};

/// A world with less rain than this looks best with no sea in view.
constexpr double arid_rainfall = 400;

/// Beyond this sum of the slopes along both axes, a view would be of a wall.
constexpr float steep_enough = 0.45F;

struct Area {
    glm::dvec2 corner;
    glm::dvec2 size;
};

/// Rugged land counts, and counts several times over beside the right amount of water.
double appeal(GridView<const float> surface, GridView<const std::uint8_t> water, float spacing,
              double best_water) {
    double steps = 0;
    int wet = 0;
    for (int z = 1; z < surface.height; ++z) {
        for (int x = 1; x < surface.width; ++x) {
            steps += std::min(
                std::abs(surface(x, z) - surface(x - 1, z)) + std::abs(surface(x, z) - surface(x, z - 1)),
                steep_enough * spacing);
            wet += relief::is_standing(water(x, z)) ? 1 : 0;
        }
    }
    const double share = static_cast<double>(wet) / ((surface.width - 1) * (surface.height - 1));
    if (best_water == 0) return steps * math::smoothstep(0.15, 0.0, share) + steps / 100;
    const double watered = math::smoothstep(0.0, best_water, share);
    return steps * (0.02 + watered * watered) * (1 - share * (1 - best_water));
}

double best_water_of(const Terrain::World& world) {
    if (world.params.rainfall < arid_rainfall) return 0;
    // Some 2000 km a side, which holds several seas.
    const Grid<float> heights = world.ground->heights(2, {-16, -16, 32, 32});
    const auto wet =
        std::ranges::count_if(heights, [&](float height) { return height < world.params.sea_level; });
    return math::mix(best_water_share.low, best_water_share.high,
                     math::smoothstep(world_water_share.low, world_water_share.high,
                                      static_cast<double>(wet) / static_cast<double>(heights.size())));
}

Area best_view(const Terrain::World& world, const Area& within, const glm::dvec2& size) {
    const int level = world.lattice.level_for(std::max(size.x, size.y) / nodes_per_view);
    const double spacing = world.lattice.spacing(level);
    const auto nodes = [spacing](double length) {
        return std::max(static_cast<int>(length / spacing), 1) + 1;
    };
    const Region region = {static_cast<std::int64_t>(std::floor(within.corner.x / spacing)),
                           static_cast<std::int64_t>(std::floor(within.corner.y / spacing)),
                           nodes(within.size.x), nodes(within.size.y)};
    // Finer levels have no water of their own, and too little ground in view to choose by.
    if (world.ground->water_level(level) != level) return {within.corner + (within.size - size) / 2.0, size};
    const Waters waters = world.ground->waters(level, region, Reuse::likely);

    constexpr int stride = 3;
    const double best_water = best_water_of(world);
    Area best = {within.corner, size};
    double best_appeal = -1;
    for (int z = 0; z + nodes(size.y) <= region.height; z += stride) {
        for (int x = 0; x + nodes(size.x) <= region.width; x += stride) {
            const double score = appeal(waters.surface.view().part(x, z, nodes(size.x), nodes(size.y)),
                                        waters.kind.view().part(x, z, nodes(size.x), nodes(size.y)),
                                        static_cast<float>(spacing), best_water);
            if (score <= best_appeal) continue;
            best_appeal = score;
            best.corner = glm::dvec2(region.x + x, region.z + z) * spacing;
        }
    }
    return best;
}

}  // namespace

glm::dvec2 scenic_origin(const Terrain::World& world, const Window& shape) {
    const glm::dvec2 size = glm::dvec2(shape.width - 1, shape.height - 1) * shape.spacing;
    const double longer = std::max(size.x, size.y);
    if (longer > overview_size * first_search_views) return {0, 0};  // It holds a bit of everything.

    double side = std::max(longer, overview_size);
    Area area = {glm::dvec2(-side * first_search_views / 2), glm::dvec2(side * first_search_views)};
    while (side > longer) {
        area = best_view(world, area, glm::dvec2(side));
        side /= later_search_views;
    }
    const glm::dvec2 corner = best_view(world, area, size).corner / shape.spacing;
    return glm::dvec2(std::floor(corner.x), std::floor(corner.y)) * shape.spacing;
}

}  // namespace tafoni::terrain
