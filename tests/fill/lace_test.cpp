// Tests thin shapes and containers with many parts and holes ("lace"): the default parameters must finish,
// and a hopeless search must end soon.
#include "fill/fillings.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tafoni::test {
namespace {

Loop rectangle_loop(const glm::dvec2& low, const glm::dvec2& high) {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

Loop reversed_loop(Loop loop) {
    std::ranges::reverse(loop);
    return loop;
}

Loop circle_loop(double radius) {
    constexpr int corners = 48;
    Loop loop;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        loop.emplace_back(radius * std::cos(angle), radius * std::sin(angle));
    }
    return loop;
}

Outline net_outline() {
    constexpr int holes_per_side = 12;
    constexpr double strand = 0.07;
    Outline outline = {{rectangle_loop({0, 0}, glm::dvec2(holes_per_side + strand))}};
    for (int x = 0; x < holes_per_side; ++x) {
        for (int y = 0; y < holes_per_side; ++y)
            outline.loops.push_back(reversed_loop(rectangle_loop({x + strand, y + strand}, {x + 1, y + 1})));
    }
    return outline;
}

Outline nested_rings() {
    Outline outline;
    for (int radius = 1; radius <= 5; ++radius) {
        outline.loops.push_back(circle_loop(radius));
        outline.loops.push_back(reversed_loop(circle_loop(radius - 0.1)));
    }
    return outline;
}

Outline thin_frame() {
    return {{rectangle_loop({0, 0}, {200, 200}), reversed_loop(rectangle_loop({1, 1}, {199, 199}))}};
}

/// A block beside thin bars, which hold most of the area.
Outline block_and_bars() {
    Outline outline = {{rectangle_loop({0, 0}, {10, 10})}};
    for (int y = 0; y < 40; ++y) outline.loops.push_back(rectangle_loop({12, y}, {40, y + 0.3}));
    return outline;
}

void add_box(Mesh& mesh, const glm::vec3& low, const glm::vec3& high) {
    constexpr std::uint32_t sides[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                           {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (int i = 0; i < 8; ++i)
        mesh.positions.emplace_back((i & 1 ? high : low).x, (i & 2 ? high : low).y, (i & 4 ? high : low).z);
    for (const auto& [a, b, c, d] : sides) {
        mesh.triangles.push_back({first + a, first + b, first + c});
        mesh.triangles.push_back({first + a, first + c, first + d});
    }
}

Mesh thin_plate() {
    Mesh mesh;
    add_box(mesh, {0, 0, 0}, {200, 1, 200});
    return mesh;
}

Mesh block_and_fins() {
    Mesh mesh;
    add_box(mesh, {0, 0, 0}, {3, 3, 3});
    for (const float y : {0.0F, 2.0F, 4.0F, 6.0F, 8.0F}) add_box(mesh, {4, y, 0}, {10, y + 0.3F, 10});
    return mesh;
}

FigureInput figure_input(Figure figure) {
    return {std::make_shared<Figure>(std::move(figure))};
}

TEST(Lace, IsPlacedUnderTheDefaultsWithLittleWork) {
    for (const Figure& figure :
         std::vector<Figure>{net_outline(), nested_rings(), thin_frame(), block_and_bars(), thin_plate()}) {
        for (const int seed : {1, 2}) {
            const Filling filling = fill_with(
                {.seed = seed, .shapes = {{.file = figure_input(figure)}}, .count = 300, .patience = 0.1});
            EXPECT_EQ(filling.shortfall(), "");
            EXPECT_LT(filling.trials, 100 * 300);
        }
    }
}

TEST(Lace, IsFilledUnderTheDefaults) {
    for (const Figure& figure : std::vector<Figure>{block_and_bars(), block_and_fins(), net_outline()}) {
        for (const int seed : {1, 2})
            EXPECT_EQ(fill_with({.seed = seed, .container = {.file = figure_input(figure)}}).shortfall(), "");
    }
}

TEST(Lace, SetsTheExponentOfAMixtureWhateverTheSeedAndCount) {
    const ShapeParams lace = {.file = figure_input(net_outline())};
    const double exponent = FillPlan({.shapes = {lace}}).exponent();
    EXPECT_LT(exponent, 1.02);
    EXPECT_EQ(FillPlan({.seed = 9, .shapes = {{}, lace}, .count = 5}).exponent(), exponent);
}

TEST(Lace, LeavesTightnessAndBuiltInShapesTheirExponents) {
    EXPECT_EQ(FillPlan({.shapes = {{.file = figure_input(net_outline())}}, .tightness = 0.6}).exponent(),
              1.03);
    using enum ShapeKind;
    for (const ShapeKind kind : {segment, circle, square, rectangle, ellipse, polygon, star, ring, pebble,
                                 lily, sphere, cube, box, ellipsoid, tetrahedron, torus}) {
        EXPECT_EQ(
            FillPlan({.shapes = {{.kind = kind}}}).exponent(),
            FillPlan({.shapes = {{.kind = kind}}, .tightness = kind == segment ? 0.28 : 0.6}).exponent());
    }
}

TEST(Lace, IsAdvisedAnExponentWhereNoTightnessIsLowEnough) {
    const Filling filling =
        fill_with({.shapes = {{.file = figure_input(thin_frame())}}, .tightness = 0.6, .patience = 0.01});
    EXPECT_THAT(filling.shortfall(), testing::HasSubstr("Try --tightness auto --exponent 1.00"));
}

TEST(Lace, GivesUpSoonerForItsFacetsAtTheSameShapeOnAnyThreads) {
    FillParams params = {.shapes = {{.file = figure_input(nested_rings())}},
                         .exponent = 1.04,
                         .first_index = 5,
                         .patience = 0.02};
    const Filling weighed = fill_with(params);
    ASSERT_EQ(weighed.end, FillEnd::gave_up);
    EXPECT_EQ(fill_with(params, 3).placements.positions, weighed.placements.positions);

    params.weigh_facets = false;
    Filling unweighed = fill_with(params);
    EXPECT_GT(unweighed.trials, 3 * weighed.trials);
    unweighed.placements.positions.resize(weighed.placements.size());
    EXPECT_EQ(unweighed.placements.positions, weighed.placements.positions);
}

}  // namespace
}  // namespace tafoni::test
