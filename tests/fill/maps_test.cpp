// Tests a filling's texture maps and drawings: tiling, anti-aliasing, slices and colours.
#include <tafoni/fill/layers.h>

#include "fill/fillings.h"
#include "fill/seams.h"
#include "support/errors.h"

#include <cmath>
#include <set>

namespace tafoni::test {
namespace {

TEST(Maps, OfATileAllWrapInEveryFinish) {
    const Filling flat = fill_with(
        {.shapes = {{}, {.kind = ShapeKind::ellipse}}, .periodic = true, .first_index = 12, .count = 300});
    const Filling solid = fill_with({.dimensions = 3, .periodic = true, .count = 3000});
    for (const Finish finish :
         {Finish::plain, Finish::stone, Finish::bubble, Finish::pore, Finish::leaf, Finish::crater}) {
        const FillMaps maps =
            fill_maps(finish == Finish::pore ? solid : flat, {.finish = finish, .warp = 0.3, .pixels = 256});
        EXPECT_THAT(seam_ratios(maps), testing::Each(testing::Lt(1.5))) << static_cast<int>(finish);
    }
}

TEST(Maps, OfATileCutShortDoNotWrap) {
    const FillMaps maps =
        fill_maps(fill_with({.periodic = true, .first_index = 12, .count = 300}), {.pixels = 256});
    const auto cut = [](const Grid<float>& map) { return Grid<float>(map.view().part(0, 0, 200, 200)); };
    for (const Grid<float>& map : {maps.material.relief.heights, red_channel(maps.material.normal),
                                   red_channel(maps.material.occlusion)})
        EXPECT_GT(seam_ratio(cut(map)), 1.5);
}

TEST(Maps, HaveTheToneOfTheCoverageEvenWhereShapesAreUnderAPixel) {
    const FillLook look = {.palette = {{{255, 255, 255}}}, .background = {0, 0, 0}, .pixels = 128};
    for (const FillParams& params :
         {FillParams{.periodic = true, .count = 20000}, FillParams{.dimensions = 1, .count = 500},
          FillParams{.shapes = {{.kind = ShapeKind::star}}, .count = 1000}}) {
        const Filling filling = fill_with(params);
        double light = 0;
        std::set<int> shades;
        for (const Pixel& pixel : fill_maps(filling, look).material.color) {
            light += std::pow((pixel.red / 255.0 + 0.055) / 1.055, 2.4) / (128 * 128);
            shades.insert(pixel.red);
        }
        EXPECT_NEAR(light, filling.summary().coverage, 0.01);
        EXPECT_GT(shades.size(), 12) << "Edges are anti-aliased";
    }
}

TEST(Maps, ShowEachShapeWhereItLies) {
    const Filling filling =
        fill_with({.container = {ContainerKind::circle}, .size = BoxSize{4, 1, 2}, .count = 20});
    const FillMaps maps = fill_maps(filling, {.pixels = 400});
    ASSERT_EQ(maps.ids.height(), 200);
    EXPECT_EQ(maps.material.color(0, 0).alpha, 0);
    for (std::size_t i = 0; i < 20; ++i) {
        const glm::ivec3 at(filling.placements.positions[i] * 100.0);
        const int off = static_cast<int>(filling.placements.scales[i] * 60);
        EXPECT_EQ(maps.ids(at.x, at.z), i + 1);
        EXPECT_NEAR(maps.material.relief.heights(at.x, at.z), filling.placements.scales[i] / 2, 1e-3);
        EXPECT_GT(maps.material.normal(at.x + off, at.z).red, 150) << "East is red";
        EXPECT_GT(maps.material.normal(at.x, at.z - off).green, 150) << "North is green";
    }
}

TEST(Maps, CutSolidsAtTheSlice) {
    const Filling filling = fill_with({.dimensions = 3, .count = 50});
    const auto [centre, rotation, radius] = filling.placements.transform(0);
    const FillMaps maps = fill_maps(filling, {.slice = centre.y + 0.6 * radius, .pixels = 300});
    const auto pixels = static_cast<double>(std::ranges::count(maps.ids, 1));
    EXPECT_NEAR(std::sqrt(pixels / 3.1416) / 300, 0.8 * radius, 0.001);
    EXPECT_THAT([&] { fill_maps(filling, {.slice = 2}); }, fails_with(ErrorKind::bad_value, "from 0 to 1"));
}

TEST(Maps, TakeColoursFromAnImage) {
    Image halves(2, 1, {200, 0, 0, 255});
    halves(1, 0) = {0, 0, 200, 255};
    const Filling filling = fill_with({.count = 200});
    const Drawing drawing = fill_drawing(filling, {.color_image = {std::make_shared<Image>(halves)}});
    ASSERT_EQ(drawing.marks.size(), 200);
    for (const Mark& mark : drawing.marks) {
        if (std::abs(mark.position.x - 0.5) < mark.axis.x) continue;
        EXPECT_EQ(mark.color, mark.position.x < 0.5 ? (Color{200, 0, 0}) : (Color{0, 0, 200}));
    }
}

}  // namespace
}  // namespace tafoni::test
