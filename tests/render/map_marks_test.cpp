// A map's ticks, labels and scale bar. tests/output/test_maps.py finds them in the pictures of real terrain.
#include "render/map_marks.h"

#include "render/lettering.h"
#include "render/map_ticks.h"
#include "support/hash.h"

#include <gmock/gmock.h>

#include <cmath>

namespace tafoni::render {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

constexpr Pixel forest_green = {50, 80, 40, 255};

ReliefMap plain_map(Extent<int> samples, const Georeference& place, Pixel color = forest_green) {
    return {{Grid<float>(samples.width, samples.height, 0), place},
            Image(samples.width, samples.height, color)};
}

Image marked(const ReliefMap& map) {
    Image picture = map.color;
    draw_map_marks(picture, map);
    return picture;
}

double metres_in(const std::string& label) {
    return std::stod(label) * (label.ends_with("km") ? 1000 : 1);
}

void expect_true_ticks(std::span<const Tick> ticks, double origin, double spacing) {
    EXPECT_GE(ticks.size(), 2);
    for (const Tick& tick : ticks)
        EXPECT_NEAR(origin + tick.pixel * spacing, metres_in(tick.label), 0.501 * spacing) << tick.label;
}

TEST(MapTicks, EachLabelStatesItsPixelsCoordinate) {
    for (const Extent<int> samples : {Extent<int>{1025, 1025}, {200, 128}, {2049, 130}, {201, 900}}) {
        for (const double origin : {0.0, -3.7, -139264.0, 987654321.5}) {
            for (const double spacing : {0.01, 0.3, 1.0, 32.0, 19531.25}) {
                const MapTicks ticks =
                    map_ticks(plain_map(samples, {{origin, -origin}, spacing}), samples, 8);
                expect_true_ticks(ticks.columns, origin, spacing);
                expect_true_ticks(ticks.rows, -origin, spacing);
                EXPECT_NEAR(ticks.scale_bar.pixels, metres_in(ticks.scale_bar.label) / spacing, 0.501);
            }
        }
    }
}

TEST(MapTicks, AThumbnailsTicksShrinkWithIt) {
    // The picture's edges are at -1005 and 8995 m, and a pixel is 25 m wide.
    const MapTicks ticks = map_ticks(plain_map({1000, 1000}, {{-1000, 0}, 10}), {400, 400}, 8);
    EXPECT_THAT(ticks.columns, ElementsAre(FieldsAre(40, "0"), FieldsAre(120, "2km"), FieldsAre(200, "4km"),
                                           FieldsAre(280, "6km"), FieldsAre(360, "8km")));
    EXPECT_THAT(ticks.scale_bar, FieldsAre(40, "1 km"));
}

TEST(MapTicks, APlanetHasNorthUpAndEastToTheRight) {
    ReliefMap map = plain_map({400, 200}, {.spacing = 100000});
    map.is_whole_planet = true;
    const MapTicks ticks = map_ticks(map, {400, 200}, 8);
    EXPECT_THAT(ticks.columns,
                ElementsAre(FieldsAre(66, "-120°"), FieldsAre(133, "-60°"), FieldsAre(200, "0°"),
                            FieldsAre(266, "60°"), FieldsAre(333, "120°")));
    EXPECT_THAT(ticks.rows, ElementsAre(FieldsAre(33, "60°"), FieldsAre(100, "0°"), FieldsAre(166, "-60°")));
    EXPECT_THAT(ticks.scale_bar, FieldsAre(50, "5000 km at the equator"));
}

TEST(MapMarks, StandOutOnSnowForestAndSeaAndCoverLittle) {
    for (const Pixel ground : {Pixel{240, 245, 250, 255}, forest_green, Pixel{20, 50, 110, 255}}) {
        const Image picture = marked(plain_map({1025, 1025}, {.spacing = 32}, ground));
        // The tick of 5 km.
        EXPECT_GT(std::abs(picture(156, 2).green - ground.green), 150);
        EXPECT_GT(std::ranges::count(picture, ground), 0.98 * picture.size());
    }
}

TEST(MapMarks, ASmallPictureIsBare) {
    for (const Extent<int> samples : {Extent<int>{199, 500}, {500, 127}}) {
        const ReliefMap map = plain_map(samples, {});
        EXPECT_TRUE(marked(map) == map.color);
    }
}

TEST(MapMarks, HaveTheSameBytesOnEverySystem) {
    std::uint64_t hash = test::empty_hash;
    test::add_bytes(hash, marked(plain_map({800, 600}, {{-12345.6, 7890.1}, 7.3})));
    EXPECT_EQ(hash, 0xf7fd46fbd61b122b);
}

TEST(Lettering, DrawsEveryPrintableCharacterAndOneSignForAnyOther) {
    for (char character = '!'; character <= '~'; ++character)
        EXPECT_FALSE(Lettering(std::string(1, character), 12).at({0, 0}).empty()) << character;
    EXPECT_EQ(Lettering("é\t\xFF", 12).width(), Lettering("???", 12).width());
}

}  // namespace
}  // namespace tafoni::render
