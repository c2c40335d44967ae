// The checks that the other tests rely on, each shown a case that it must refuse.
#include "support/mesh_judge.h"

#include <gmock/gmock.h>

namespace tafoni::test {
namespace {

using testing::HasSubstr;

Soup moved(Soup soup, const glm::dvec3& step) {
    for (auto& face : soup) face = {face[0] + step, face[1] + step, face[2] + step};
    return soup;
}

Soup with_corner_at(Soup soup, const glm::dvec3& place) {
    for (auto& face : soup) std::ranges::replace(face, glm::dvec3(1), place);
    return soup;
}

Soup joined(Soup first, const Soup& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

TEST(MeshJudge, NamesEachFlaw) {
    const Soup cube = box_soup({1, 1, 1});
    EXPECT_EQ(flaws_of(cube), "");
    EXPECT_THAT(flaws_of({cube.begin() + 1, cube.end()}), HasSubstr("open"));
    EXPECT_THAT(flaws_of(box_soup({1, 1, -1})), HasSubstr("faces in"));
    EXPECT_THAT(flaws_of(joined(cube, moved(cube, {2, 0, 0}))), HasSubstr("in parts"));
    EXPECT_THAT(flaws_of(joined(cube, moved(cube, {1, 1, 1}))), HasSubstr("pinched"));
    EXPECT_THAT(flaws_of(joined(cube, moved(cube, {1, 1, 0}))), HasSubstr("edge used twice"));
    EXPECT_THAT(flaws_of(with_corner_at(cube, {0.3, 0.4, -0.2})), HasSubstr("crosses itself"));
    EXPECT_THAT(flaws_of(with_corner_at(cube, {1, 0.5, 0.5})), HasSubstr("degenerate"));
}

TEST(MeshJudge, MeasuresABox) {
    const Soup box = box_soup({2, 5, 3});
    const Form form = form_of(box);
    EXPECT_NEAR(form.volume, 30, 1e-9);
    EXPECT_NEAR(form.extents.y, 3, 1e-6);
    EXPECT_NEAR(form.spreads.x, 5 / std::sqrt(12), 1e-9);
    EXPECT_NEAR(hull_volume(joined(box, moved(box, {3, 0, 0}))), 75, 1e-9);
    EXPECT_NEAR(shared_share(box, moved(box, {1, 0.01, 0.01})), 0.5, 0.15);
    EXPECT_NEAR(likeness(box, moved(box, {0, 2.5, 0})), 1.0 / 3, 1e-9);
    EXPECT_LT(shared_share(box, moved(box, {2, 0, 0})), 1e-9);
}

TEST(MeshJudge, SeesUvsThatOverlapOrCrowd) {
    const auto pair = [](float shift) {
        return Mesh{.uvs = {{0, 0}, {0, 0.5F}, {0.5F, 0}, {shift, 0}, {shift, 0.5F}, {shift + 0.5F, 0}},
                    .triangles = {{0, 1, 2}, {3, 4, 5}}};
    };
    EXPECT_GT(judge_uvs(pair(0.2F), 64).overlapping, 0);
    EXPECT_LT(judge_uvs(pair(0.51F), 64).gap, 3);
    EXPECT_GT(judge_uvs(pair(0.7F), 64).outside, 0);
    EXPECT_EQ(judge_uvs({.uvs = {{0, 0}, {1, 0}, {0, 1}}, .triangles = {{0, 1, 2}}}, 8).mirrored, 1);
}

}  // namespace
}  // namespace tafoni::test
