// Checks the biomes of known climates, and that splat weights agree with them.
#include "relief/biomes.h"

#include <tafoni/core/random.h>

#include <gtest/gtest.h>

namespace tafoni::relief {
namespace {

std::string name_at(float temperature, float rainfall, float slope = 0.3F, float altitude = 300) {
    const BiomeSample sample = {
        .altitude = altitude, .slope = slope, .temperature = temperature, .rainfall = rainfall};
    return biome_legend().at(static_cast<std::size_t>(biome_of(sample))).name;
}

TEST(Biomes, KnownClimatesGetTheirBiomes) {
    EXPECT_EQ(name_at(27, 2400), "rainforest");
    EXPECT_EQ(name_at(11, 1000), "forest");
    EXPECT_EQ(name_at(5, 700), "conifers");
    EXPECT_EQ(name_at(12, 750, 0), "grassland");
    EXPECT_EQ(name_at(10, 380), "steppe");
    EXPECT_EQ(name_at(25, 60, 0.05F), "desert");
    EXPECT_EQ(name_at(1, 500), "tundra");
    EXPECT_EQ(name_at(-8, 900), "snow");
    EXPECT_EQ(name_at(11, 1000, 1.3F), "rock");
    EXPECT_EQ(name_at(20, 1000, 0.03F, 0.5F), "beach");
}

TEST(Biomes, WeightsSumTo255AndAgreeWithTheBiome) {
    for (int i = 0; i < 3000; ++i) {
        const auto draw = [i](int which, double max) {
            return static_cast<float>(Random(i).uniform(which) * max);
        };
        const BiomeSample sample = {.altitude = draw(0, 9),
                                    .slope = draw(1, 1.4),
                                    .temperature = draw(2, 45) - 15,
                                    .rainfall = draw(3, 2500),
                                    .speckle = draw(4, 2) - 1};
        const Pixel weights = material_weights(sample);
        ASSERT_EQ(weights.red + weights.green + weights.blue + weights.alpha, 255);
        ASSERT_EQ(weights.alpha > 127, biome_of(sample) == Biome::snow) << i;
    }
}

}  // namespace
}  // namespace tafoni::relief
