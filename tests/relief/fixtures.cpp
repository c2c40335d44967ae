#include "relief/fixtures.h"

#include "support/hollows.h"

namespace tafoni::test {

using namespace relief;

LandGrid OnEachLattice::land_of(const Region& region, const std::function<double(int, int)>& height) {
    LandGrid land(region, neighbourhood());
    for (int node = 0; node < region.size(); ++node) {
        const auto ground = static_cast<float>(height(static_cast<int>(region.x) + node % region.width,
                                                      static_cast<int>(region.z) + node / region.width));
        land.ground[node] = ground;
        land.surface[node] = std::max(ground, 0.0F);
        land.water[node] = ground < 0 ? sea : dry;
        land.area[node] = 0;
        land.runoff[node] = land.firmness[node] = 1;
    }
    return land;
}

LevelParams busy_level(int depth, float cell) {
    return {.random = Random(depth),
            .depth = depth,
            .cell = cell,
            .min_drop = cell / 1000,
            .erosion_passes = 4,
            .incision = 0.14F,
            .creep = 0.02F,
            .lake_probability = 0.5F,
            .lake_depth = 2,
            .inlet_probability = 0.5F,
            .rivers = {.min_area = 1e6F, .water_half_width = 12, .floor_half_width = 40}};
}

double test_noise(int x, int z) {
    return 2 * Random(9).uniform(x, z) - 1;
}

int count_depressions(const LandGrid& land, const Region& part) {
    const LandView view = view_of(land, part);
    const Grid<float> levels = flood_levels(
        view.surface, [&](int x, int z) { return view.water(x, z) == sea; }, land.neighbourhood.count);
    int count = 0;
    for (int i = 0; i < part.size(); ++i) {
        count += view.water(i % part.width, i / part.width) == dry &&
                 levels.data()[i] > view.surface(i % part.width, i / part.width);
    }
    return count;
}

int count_bad_steps(const LandGrid& land, const Region& part) {
    int count = 0;
    for (int i = 0; i < part.size(); ++i) {
        const int node = land.region.index(part.x + i % part.width, part.z + i / part.width);
        const int next = node + land.offset(land.receiver[node]);
        if (land.water[node] != dry && land.role[node] == hillslope) continue;
        count += land.surface[next] > land.surface[node] ||
                 (land.water[node] == dry && (land.receiver[node] >= land.neighbourhood.count ||
                                              (land.in_network(node) && !land.in_network(next))));
    }
    return count;
}

}  // namespace tafoni::test
