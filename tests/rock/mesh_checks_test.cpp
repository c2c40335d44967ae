// Tests the mesh checkers that the other tests rely on, by giving each a case that it must reject.
#include "support/mesh_checks.h"

#include <gmock/gmock.h>

namespace tafoni::test {
namespace {

using testing::HasSubstr;

Soup translated_soup(Soup soup, const glm::dvec3& offset) {
    for (auto& face : soup) face = {face[0] + offset, face[1] + offset, face[2] + offset};
    return soup;
}

Soup with_corner_at(Soup soup, const glm::dvec3& position) {
    for (auto& face : soup) std::ranges::replace(face, glm::dvec3(1), position);
    return soup;
}

Soup joined_soups(Soup first, const Soup& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

TEST(MeshChecks, NamesEachFlaw) {
    const Soup cube = box_soup({1, 1, 1});
    EXPECT_EQ(flaws_of(cube), "");
    EXPECT_THAT(flaws_of({cube.begin() + 1, cube.end()}), HasSubstr("open"));
    EXPECT_THAT(flaws_of(box_soup({1, 1, -1})), HasSubstr("faces in"));
    EXPECT_THAT(flaws_of(joined_soups(cube, translated_soup(cube, {2, 0, 0}))), HasSubstr("in parts"));
    EXPECT_THAT(flaws_of(joined_soups(cube, translated_soup(cube, {1, 1, 1}))), HasSubstr("pinched"));
    EXPECT_THAT(flaws_of(joined_soups(cube, translated_soup(cube, {1, 1, 0}))), HasSubstr("edge used twice"));
    EXPECT_THAT(flaws_of(with_corner_at(cube, {0.3, 0.4, -0.2})), HasSubstr("crosses itself"));
    EXPECT_THAT(flaws_of(with_corner_at(cube, {1, 0.5, 0.5})), HasSubstr("degenerate"));
}

TEST(MeshChecks, MeasuresABox) {
    const Soup box = box_soup({2, 5, 3});
    const MeshMeasures form = measures_of(box);
    EXPECT_NEAR(form.volume, 30, 1e-9);
    EXPECT_NEAR(form.extents.y, 3, 1e-6);
    EXPECT_NEAR(form.standard_deviations.x, 5 / std::sqrt(12), 1e-9);
    EXPECT_NEAR(hull_volume(joined_soups(box, translated_soup(box, {3, 0, 0}))), 75, 1e-9);
    EXPECT_NEAR(overlap_fraction(box, translated_soup(box, {1, 0.01, 0.01})), 0.5, 0.15);
    EXPECT_NEAR(intersection_over_union(box, translated_soup(box, {0, 2.5, 0})), 1.0 / 3, 1e-9);
    EXPECT_LT(overlap_fraction(box, translated_soup(box, {2, 0, 0})), 1e-9);
}

TEST(MeshChecks, SeesUvsThatOverlapOrCrowd) {
    const auto pair = [](float shift) {
        return Mesh{.uvs = {{0, 0}, {0, 0.5F}, {0.5F, 0}, {shift, 0}, {shift, 0.5F}, {shift + 0.5F, 0}},
                    .triangles = {{0, 1, 2}, {3, 4, 5}}};
    };
    EXPECT_GT(check_uvs(pair(0.2F), 64).overlapping, 0);
    EXPECT_LT(check_uvs(pair(0.51F), 64).gap, 3);
    EXPECT_GT(check_uvs(pair(0.7F), 64).outside, 0);
    EXPECT_EQ(check_uvs({.uvs = {{0, 0}, {1, 0}, {0, 1}}, .triangles = {{0, 1, 2}}}, 8).mirrored, 1);
}

}  // namespace
}  // namespace tafoni::test
