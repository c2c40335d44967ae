// Tests the ground finishes: tiling, evenness, the effect of their parameters, and their bits.
#include <tafoni/fill/layers.h>

#include "fill/fillings.h"
#include "fill/seams.h"
#include "support/errors.h"
#include "support/hash.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <set>

namespace tafoni::test {
namespace {

const Filling& ground_tile() {
    static const Filling filling =
        fill_with({.periodic = true, .exponent = 1.3, .max_size = 0.06, .min_size = 0.012});
    return filling;
}

FillLook ground_look(Finish finish, int pixels) {
    return {.finish = finish,
            .palette = {{{150, 130, 110}}, {{100, 95, 90}}},
            .background = {110, 100, 85},
            .pixels = pixels,
            .strata = 0.3,
            .moss = 0.5};
}

double mean_of(const Grid<float>& map) {
    return std::accumulate(map.begin(), map.end(), 0.0) / static_cast<double>(map.size());
}

/// The part of a map's standard deviation that lies in waves of one or two cycles to a tile, by Fourier's
/// sums.
double broad_fraction(const Grid<float>& map) {
    const int side = map.width();
    const double mean = mean_of(map);
    double variance = 0;
    for (const float value : map) variance += (value - mean) * (value - mean) / (side * side);
    std::vector<std::complex<double>> turns(side);
    for (int i = 0; i < side; ++i) turns[i] = std::polar(1.0, 2 * std::numbers::pi * i / side);
    double broad_variance = 0;
    for (const auto& [across, down] : {std::pair(1, 0), {0, 1}, {1, 1}, {1, side - 1}, {2, 0}, {0, 2}}) {
        std::complex<double> sum;
        for (int i = 0; i < side * side; ++i)
            sum += (map.data()[i] - mean) * turns[(i % side * across + i / side * down) % side];
        broad_variance += 2 * std::norm(sum / static_cast<double>(side * side));
    }
    return std::sqrt(broad_variance / variance);
}

struct GoldenGround {
    Finish finish;
    std::uint64_t hash;
};

class GroundFinish : public testing::TestWithParam<GoldenGround> {};

TEST_P(GroundFinish, TilesWithoutSeamsOrBroadPatches) {
    const FillMaps maps = fill_maps(ground_tile(), ground_look(GetParam().finish, 384));
    std::vector<double> ratios = seam_ratios(maps);
    // Too few of sand's grains cross an edge to measure its ids.
    if (GetParam().finish == Finish::sand) ratios.pop_back();
    EXPECT_THAT(ratios, testing::Each(testing::Lt(1.4)));

    const Grid<float>& heights = maps.material.relief.heights;
    EXPECT_LT(broad_fraction(red_channel(maps.material.color)), 0.025);
    EXPECT_LT(broad_fraction(heights), 0.04);
    const float span = std::ranges::max(heights) - std::ranges::min(heights);
    EXPECT_THAT(span, testing::AllOf(testing::Gt(0.002), testing::Lt(1.0 / 16)));
    EXPECT_NEAR(mean_of(heights), 0, 1e-3 * span);
}

TEST_P(GroundFinish, GivesEachPixelTheIdOfANearbyShape) {
    const Placements& shapes = ground_tile().placements;
    const Grid<float> ids = fill_maps(ground_tile(), ground_look(GetParam().finish, 256)).ids;
    std::set<float> seen;
    double farthest = 0;
    for (int i = 0; i < 256 * 256; ++i) {
        const float id = ids(i % 256, i / 256);
        if (id == 0) continue;
        seen.insert(id);
        const glm::dvec3& centre = shapes.positions.at(static_cast<std::size_t>(id) - 1);
        const int row = i / 256;
        farthest = std::max(farthest, std::hypot(std::remainder(i % 256 / 256.0 - centre.x, 1),
                                                 std::remainder(row / 256.0 - centre.z, 1)));
    }
    EXPECT_GT(seen.size(), 20);
    EXPECT_LT(farthest, 0.16);
}

TEST_P(GroundFinish, HasTheSameBitsOnAnyThreads) {
    for (const int threads : {1, 2}) {
        const FillMaps maps =
            fill_maps(ground_tile(), ground_look(GetParam().finish, 160), {make_executor(threads)});
        std::uint64_t hash = empty_hash;
        add_bytes(hash, maps.ids);
        add_bytes(hash, maps.material.relief.heights);
        add_bytes(hash, maps.material.color);
        add_bytes(hash, maps.material.roughness);
        EXPECT_EQ(hash, GetParam().hash) << std::hex << hash;
    }
}

TEST_P(GroundFinish, PaintsTinyImagesOfAnyFlatContainer) {
    const Filling strip = fill_with({.size = BoxSize{9, 1, 0.3}, .count = 30});
    const Filling disc = fill_with({.container = {ContainerKind::circle}, .count = 30});
    for (const int pixels : {4, 37}) {
        for (const Filling* filling : {&strip, &disc}) {
            const TextureSet maps = fill_maps(*filling, ground_look(GetParam().finish, pixels)).material;
            EXPECT_TRUE(
                std::ranges::all_of(maps.relief.heights, [](float height) { return std::abs(height) < 1; }));
            EXPECT_EQ(maps.color(0, 0).alpha == 255, filling == &strip);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Fill, GroundFinish,
                         testing::Values(GoldenGround{Finish::bedrock, 0x49266af7b12dfdf6},
                                         GoldenGround{Finish::scree, 0xb395b35b298307c9},
                                         GoldenGround{Finish::gravel, 0xbf04651d2712a2b5},
                                         GoldenGround{Finish::sand, 0x94c33bbcbe4fc54d},
                                         GoldenGround{Finish::soil, 0x3c57d66dc2e3320d},
                                         GoldenGround{Finish::grass, 0xc0e8cba581726c82},
                                         GoldenGround{Finish::litter, 0xdf40616b10a0199a},
                                         GoldenGround{Finish::needles, 0x37109f668803a66},
                                         GoldenGround{Finish::snow, 0x4468fec0fb1833a2},
                                         GoldenGround{Finish::road, 0xdb4929adbf5ad8bb}));

TEST(Ground, HasBedsAlongXOnlyWithStrata) {
    const auto steepness_down_over_across = [](double strata) {
        FillLook look = ground_look(Finish::bedrock, 256);
        look.strata = strata;
        const Image normals = fill_maps(ground_tile(), look).material.normal;
        double across = 0;
        double down = 0;
        for (const Pixel& normal : normals) {
            across += std::abs(normal.red - 127.5);
            down += std::abs(normal.green - 127.5);
        }
        return down / across;
    };
    EXPECT_LT(steepness_down_over_across(0), 1.25);
    EXPECT_GT(steepness_down_over_across(1), 1.8);
}

TEST(Ground, GrowsMossOnlyWhenAsked) {
    for (const Finish finish : {Finish::litter, Finish::needles}) {
        const auto green_fraction = [finish](double moss) {
            FillLook look = ground_look(finish, 256);
            look.moss = moss;
            const auto is_green = [](const Pixel& pixel) { return pixel.green > 1.5 * pixel.blue; };
            return static_cast<double>(
                       std::ranges::count_if(fill_maps(ground_tile(), look).material.color, is_green)) /
                   (256 * 256);
        };
        EXPECT_LT(green_fraction(0), 0.002);
        EXPECT_GT(green_fraction(1), 0.05);
    }
}

TEST(Ground, KeepsTheBroadColoursOfAnImage) {
    Image halves(2, 1, {200, 60, 60, 255});
    halves(1, 0) = {60, 60, 200, 255};
    FillLook look = ground_look(Finish::gravel, 128);
    look.color_image = {std::make_shared<Image>(halves)};
    EXPECT_GT(broad_fraction(red_channel(fill_maps(ground_tile(), look).material.color)), 0.4);
}

TEST(Ground, NeedsAFlatFilling) {
    for (const int dimensions : {1, 3}) {
        const Filling filling = fill_with({.dimensions = dimensions, .count = 10});
        EXPECT_THAT([&] { fill_maps(filling, {.finish = Finish::grass}); },
                    fails_with(ErrorKind::bad_value, "--dim 2"));
    }
}

}  // namespace
}  // namespace tafoni::test
