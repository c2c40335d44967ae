// The ray-traced preview: shadows, occlusion, textures, water, framing and bad input.
#include <tafoni/render/perspective.h>

#include "support/errors.h"

namespace tafoni {
namespace {

Node square(float half_side, float height, const glm::vec4& color, std::shared_ptr<const Image> albedo = {}) {
    const Mesh mesh = {.positions = {{-half_side, height, -half_side},
                                     {-half_side, height, half_side},
                                     {half_side, height, -half_side},
                                     {half_side, height, half_side}},
                       .uvs = {{0, 0}, {0, 1}, {1, 0}, {1, 1}},
                       .triangles = {{0, 1, 2}, {2, 1, 3}}};
    return {"square", std::make_shared<Mesh>(mesh),
            std::make_shared<Material>(Material{.color = color, .albedo = std::move(albedo)})};
}

const glm::vec4 grey = {0.3, 0.3, 0.3, 1};

/// Renders from above and north up, with X and Z from -10 to 10 at one pixel to half a metre.
Image from_above(std::vector<Node> nodes) {
    return render_perspective({{std::move(nodes)}, Camera{{0, 1000, 0}, {0, 0, 0}, 1.1459F}, {40, 40}},
                              {make_executor(1)});
}

TEST(Perspective, ThingsCastShadowsAndHideTheSky) {
    // The sun is west-south-west, 25 degrees up, so a roof 2 m high shades the ground about 4 m to its east.
    const Image open = from_above({square(10, 0, grey)});
    const Image roofed = from_above({square(10, 0, grey), square(1.5F, 2, grey)});
    EXPECT_LT(roofed(28, 17).green, open(28, 17).green - 30);
    EXPECT_EQ(roofed(3, 20), open(3, 20));
    int lost = 0;
    for (int row = 17; row < 23; ++row) lost += open(16, row).blue - roofed(16, row).blue;
    EXPECT_GT(lost, 6);
}

TEST(Perspective, TexturesLieTheRightWayUp) {
    auto texture = std::make_shared<Image>(2, 2, Pixel{0, 0, 200, 255});
    (*texture)(0, 0) = {200, 0, 0, 255};
    const Image picture = from_above({square(10, 0, glm::vec4(1), texture)});
    EXPECT_GT(picture(4, 4).red, 150);
    EXPECT_EQ(picture(35, 4).red + picture(4, 35).red, 0);
}

TEST(Perspective, WaterTintsWhatLiesBeneathAndCastsNoShadow) {
    const Image open = from_above({square(10, 0, grey)});
    const Image flooded = from_above({square(10, 0, grey), square(1.5F, 2, {0, 0, 0.5, 0.5})});
    EXPECT_LT(flooded(20, 20).red, open(20, 20).red - 20);
    EXPECT_GT(flooded(20, 20).red, 60);
    EXPECT_EQ(flooded(28, 17), open(28, 17));
}

TEST(Perspective, ASmoothMaterialShinesWithoutMaps) {
    const glm::vec4 black = {0, 0, 0, 1};
    Node floor = square(10, 0, black);
    EXPECT_EQ(from_above({floor})(20, 20).green, 0);
    floor.material = std::make_shared<Material>(Material{.color = black, .roughness = 0.3F});
    EXPECT_GT(from_above({floor})(20, 20).green, 10);
}

TEST(Perspective, RefusesAMeshWithTooFewNormals) {
    Node floor = square(10, 0, grey);
    Mesh mesh = *floor.mesh;
    mesh.normals = {{0, 1, 0}};
    floor.mesh = std::make_shared<const Mesh>(mesh);
    EXPECT_THAT([&] { from_above({floor}); }, test::fails_with(ErrorKind::bad_value, "one normal a vertex"));
}

TEST(Perspective, FramesAnySceneAndRefusesABadCamera) {
    const Context context = {make_executor(1)};
    const Image picture =
        render_perspective({.scene = {{square(0.01F, 5, {1, 0, 0, 1})}}, .pixels = {32, 18}}, context);
    EXPECT_LT(picture(16, 9).green, 10);
    EXPECT_GT(picture(0, 0).green, 150);
    EXPECT_GT(render_perspective({.pixels = {2, 2}}, context)(0, 0).blue, 150);
    EXPECT_THAT(
        [&] {
            render_perspective({.camera = Camera{{1, 1, 1}, {1, 1, 1}}}, context);
        },
        test::fails_with(ErrorKind::bad_value, "camera"));
}

}  // namespace
}  // namespace tafoni
