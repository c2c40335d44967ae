// Water runs downhill from every vertex, across the seams as anywhere else.
#include "planet/world.h"
#include "planet/worlds.h"
#include "support/cases.h"

#include <glm/geometric.hpp>

namespace tafoni {
namespace {

using relief::LandGrid;

/// Counts of dry nodes: those that drain uphill, those that drain nowhere, channels that end on a hillside,
/// and all channels.
struct DrainageFaults {
    int rising = 0;
    int stuck = 0;
    int dead_ends = 0;
    int channels = 0;
};

/// Checks the dry nodes that the sheet owns, but for the outermost ring of `land`.
void count_faults(const LandGrid& land, std::int64_t side, DrainageFaults& faults) {
    for_each_node(planet::clipped(land.region.grown(-1), side), [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        if (land.water[node] != relief::dry) return;
        const int next = node + land.offset(land.receiver[node]);
        faults.stuck += next == node || land.surface[node] > 1e5 ? 1 : 0;
        faults.rising += land.surface[next] > land.surface[node] ? 1 : 0;
        if ((land.role[node] & relief::channel) == 0) return;
        ++faults.channels;
        faults.dead_ends += land.in_network(next) ? 0 : 1;
    });
}

void expect_drained(const DrainageFaults& faults, const std::string& where) {
    EXPECT_EQ(faults.rising, 0) << where;
    EXPECT_EQ(faults.stuck, 0) << where;
    EXPECT_EQ(faults.dead_ends, 0) << where;
    EXPECT_GT(faults.channels, 1000) << where;
}

TEST(PlanetDrainage, HoldsOverTheWholeSphere) {
    for (const double ocean : {0.0, 0.5}) {
        const Planet planet({.seed = "drains", .ocean = ocean, .lakes = 0.6});
        for (const int level : {8, 9}) {
            DrainageFaults faults;
            for (int sheet = 0; sheet < planet_sheets; ++sheet)
                count_faults(planet.world().natural->heights.tile_cache()->read(
                                 level, sheet, planet::whole_sheet(level).grown(1)),
                             1 << level, faults);
            expect_drained(faults, std::to_string(level));
        }
    }
}

TEST(PlanetDrainage, HoldsRoundEveryCornerDownToTheGround) {
    for (int seed = 0; seed < test::seed_count(1); ++seed) {
        const Planet planet({.seed = seed, .ocean = 0.05, .mountains = 0.9, .wetness = 2},
                            std::size_t{1} << 30);
        for (int level = 10; level <= 23; ++level) {
            const std::int64_t side = planet::sheet_side(level);
            DrainageFaults faults;
            for (int corner = 0; corner < 4 * planet_sheets; ++corner) {
                const Region around = Region{(corner & 1) * side, (corner >> 1 & 1) * side, 1, 1}.grown(40);
                count_faults(planet.world().natural->heights.tile_cache()->read(level, corner / 4, around),
                             side, faults);
            }
            expect_drained(faults, std::to_string(seed) + ", level " + std::to_string(level));
        }
    }
}

TEST(PlanetDrainage, TheCheckSeesADam) {
    LandGrid land = Planet({.ocean = 0}).world().natural->heights.tile_cache()->read(8, 0, {20, 20, 9, 9});
    for (int node = 0; node < land.region.size(); node += 2) land.surface[node] += 5000;
    DrainageFaults faults;
    count_faults(land, 256, faults);
    EXPECT_GT(faults.rising, 0);
}

TEST(PlanetDrainage, AGreatRiverKeepsItsCourseFromOrbitToTheGround) {
    const Planet planet({});
    const Grid<float> flow = read_whole(flow_raster(planet, equirectangular(1024)));
    const Grid<float> heights = read_whole(height_raster(planet, equirectangular(1024)));
    int best = 0;
    for (int i = 0; i < std::ssize(flow); ++i)
        best = heights.data()[i] > 60 && flow.data()[i] > flow.data()[best] ? i : best;
    const int row = best / 1024;
    glm::dvec3 place = test::towards(90 - (row + 0.5) * 360 / 1024, (best % 1024 + 0.5) * 360 / 1024 - 180);
    ASSERT_GT(flow.data()[best], 3e11);

    // At each level, the river passes within a few samples of where it was at the level before.
    for (int level = 1; level <= 13; ++level) {
        const double pitch = planet.spacing(level) / planet.params().radius;
        const glm::dvec3 east = glm::normalize(glm::cross({0, 1, 0}, place)) * pitch;
        const auto at = [&](int i, int j) {
            return place + east * (i - 4.0) + glm::cross(place, east) * (j - 4.0);
        };
        const Projection around = {
            9, 9, {}, pitch, [&](int, int, const glm::dvec2&, GridView<glm::dvec3> out) {
                for (int n = 0; n < 81; ++n) out(n % 9, n / 9) = at(n % 9, n / 9);
            }};
        const Grid<float> near = read_whole(flow_raster(planet, around));
        const auto found = static_cast<int>(std::ranges::max_element(near) - near.begin());
        ASSERT_GT(near.data()[found], 0.7 * flow.data()[best]) << level;
        place = glm::normalize(at(found % 9, found / 9));
    }
    const std::string biome = planet.at(lat_lon_of(place), 4).biome;
    EXPECT_TRUE(biome == "river" || biome == "lake") << biome;
}

}  // namespace
}  // namespace tafoni
