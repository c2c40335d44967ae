#include "terrain/fixtures.h"

#include <tafoni/core/random.h>

#include <cmath>
#include <span>

#include "support/hash.h"

namespace tafoni::test {

std::shared_ptr<const Heightfield> small_dem(double cell) {
    static constexpr float nodes[] = {
        310, 420, 560,  640,  520,  380, 240, 120, 40,   //
        380, 610, 890,  980,  760,  470, 210, 60,  -20,  //
        420, 740, 1240, 1510, 1020, 520, 150, -30, -60,  //
        360, 620, 930,  1100, 880,  430, 90,  -50, -90,  //
        280, 410, 520,  640,  700,  560, 260, 30,  -40,  //
        190, 240, 260,  380,  610,  720, 430, 160, 20,   //
        120, 110, 150,  230,  390,  480, 350, 190, 70,   //
    };
    return std::make_shared<Heightfield>(Heightfield{Grid<float>({nodes, 9, 7}), {.spacing = cell}});
}

TerrainParams with_dem(TerrainParams params, std::shared_ptr<const Heightfield> dem) {
    params.elevation.value = std::move(dem);
    return params;
}

TerrainParams noisy_survey(int side) {
    Grid<float> heights(side, side);
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x) {
            const bool is_lake = x / 20 == 5 && z / 20 == 5;
            heights(x, z) =
                static_cast<float>(is_lake ? 370 : 300 + 0.5 * x + 0.2 * z + 6 * Random(1).uniform(x, z));
        }
    }
    return with_dem({}, std::make_shared<Heightfield>(Heightfield{std::move(heights), {.spacing = 30}}));
}

std::uint64_t hash_of(const Grid<float>& grid, std::uint64_t hash) {
    test::add_bytes(hash, grid);
    return hash;
}

double rms_curvature(const Grid<float>& heights, int first, int step) {
    double sum = 0;
    int count = 0;
    for (int row = 0; row < heights.height(); ++row) {
        for (int column = first; column + 1 < heights.width(); column += step, ++count) {
            const double bend =
                heights(column - 1, row) - 2.0 * heights(column, row) + heights(column + 1, row);
            sum += bend * bend;
        }
    }
    return std::sqrt(sum / count);
}

}  // namespace tafoni::test
