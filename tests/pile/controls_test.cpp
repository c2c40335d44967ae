// Tests that a pile's stone, material and resource parameters do what they say.
#include <tafoni/recipe/pile_recipe.h>

#include "pile/piles.h"
#include "support/errors.h"

#include <set>

namespace tafoni::test {
namespace {

/// Measures each rock of a spherical pile, in which few rocks are cut.
std::vector<MeshMeasures> measure_rocks(const PileStones& stones) {
    const Pile pile({.site = {.region = {RegionKind::sphere}, .size = BoxSize{4.5 * stones.rock_size.high}},
                     .stones = stones});
    std::vector<MeshMeasures> forms;
    for (const Soup& rock : soups_of(pile.scene(160))) forms.push_back(measures_of(rock));
    return forms;
}

/// The mean of `measure` over a pile with one parameter set to `value`.
double mean_with(std::optional<double> PileStones::*control, double value,
                 double (*measure)(const MeshMeasures&)) {
    PileStones stones = {.rock_size = {0.5, 1}};
    stones.*control = value;
    return mean_of(measure_rocks(stones), measure);
}

double rock_volume(const MeshMeasures& form) {
    return form.volume;
}

double rock_sphericity(const MeshMeasures& form) {
    return form.sphericity;
}

TEST(PileControls, RocksSpanTheSizesAskedFor) {
    for (const Range sizes : {Range{0.02, 0.08}, Range{15, 30}}) {
        std::vector<double> lengths;
        for (const MeshMeasures& form : measure_rocks({.rock_size = sizes}))
            lengths.push_back(form.extents.x);
        std::ranges::sort(lengths);
        EXPECT_NEAR(lengths[lengths.size() / 10] / sizes.low, 0.9, 0.2);
        EXPECT_NEAR(lengths.back() / sizes.high, 1, 0.15);
    }
}

TEST(PileControls, OneSizeIsTheMiddleOfTheSpread) {
    const PileSite site = {.size = BoxSize{4}};
    EXPECT_EQ(Pile({.site = site, .stones = {{0.5, 0.5}, 4}}).placements().positions,
              Pile({.site = site, .stones = {{0.25, 1}, 2}}).placements().positions);
    const auto too_wide = [] { settled_pile({.stones = {{0.1, 2}}}); };
    EXPECT_THAT(too_wide, fails_with(ErrorKind::bad_value, "0.2..2"));
}

TEST(PileControls, EachShapesTheRocksItsOwnWay) {
    const auto thinness = [](const MeshMeasures& form) { return form.extents.z / form.extents.x; };
    const auto upright = [](const MeshMeasures& form) {
        return std::sqrt(form.covariance[1][1]) / form.standard_deviations.z;
    };
    EXPECT_LT(mean_with(&PileStones::flatness, 1, thinness),
              0.5 * mean_with(&PileStones::flatness, 0, thinness));
    EXPECT_GT(mean_with(&PileStones::jumble, 1, upright), 1.15 * mean_with(&PileStones::jumble, 0, upright));
    EXPECT_GT(mean_with(&PileStones::roundness, 1, rock_sphericity),
              0.01 + mean_with(&PileStones::roundness, 0, rock_sphericity));
    EXPECT_GT(mean_with(&PileStones::erosion, 1, rock_sphericity),
              0.04 + mean_with(&PileStones::erosion, 0, rock_sphericity));
    EXPECT_LT(mean_with(&PileStones::erosion, 1, rock_volume),
              0.95 * mean_with(&PileStones::erosion, 0, rock_volume));
    const auto bulk = [](double fit) {
        const std::vector<MeshMeasures> forms = measure_rocks({.rock_size = {0.28, 1}, .fit = fit});
        return mean_of(forms, rock_volume) * static_cast<double>(forms.size());
    };
    EXPECT_GT(bulk(1), 1.05 * bulk(0));
}

TEST(PileControls, ErosionAndTheKindOfStoneMoveNoRockAndNoContact) {
    PileParams params = small_pile(RegionKind::heap, BoxSize{3});
    const Pile sharp(params);
    params.stones.erosion = 1;
    params.rock = pile_rock("slate");
    const Pile worn(params);
    EXPECT_EQ(sharp.placements().positions, worn.placements().positions);
    EXPECT_TRUE(
        std::ranges::equal(sharp.contacts(), worn.contacts(), {}, &PileContact::point, &PileContact::point));
}

TEST(PileLook, TakesTheColourOfARockPreset) {
    const auto redness = [](const char* preset) {
        const auto material = pile_material({.rock = pile_rock(preset), .detail = {.pixels = 128}});
        return mean_of(*material->albedo, [](const Pixel& pixel) { return pixel.red - pixel.blue; });
    };
    EXPECT_GT(redness("sandstone"), 30);
    EXPECT_LT(redness("slate"), 0);
    EXPECT_EQ(pile_material({.rock = pile_rock("low-poly"), .detail = {.pixels = 64}})->normal, nullptr);
    EXPECT_EQ(pile_material({.detail = {.pixels = 0}}), nullptr);
}

TEST(PileLook, MapsLieUnmirroredWithinTheTextureAndTangentsFollowThem) {
    const Pile pile(small_pile(RegionKind::wall, {2, 1, 0.8}));
    std::set<std::pair<int, int>> swatches;
    for (std::size_t shape = 0; shape < pile.shapes(); ++shape) {
        const Mesh mesh = pile.mesh(shape, 120);
        const UvReport findings = check_uvs(mesh, 16);
        EXPECT_EQ(findings.outside + findings.mirrored, 0);
        EXPECT_LE(range_of(mesh.positions, [](const glm::vec3& at) { return glm::length(at); }).high,
                  1 + 1e-6);
        swatches.emplace(mesh.uvs[0].x * 5, mesh.uvs[0].y * 3);
        for (const auto& [a, b, c] : mesh.triangles) {
            const glm::vec3 along_u =
                (mesh.positions[c] - mesh.positions[a]) * (mesh.uvs[b].y - mesh.uvs[a].y) -
                (mesh.positions[b] - mesh.positions[a]) * (mesh.uvs[c].y - mesh.uvs[a].y);
            ASSERT_GT(glm::dot(glm::normalize(along_u), glm::vec3(mesh.tangents[a])), 0.5);
        }
    }
    EXPECT_EQ(swatches.size(), 15);
}

TEST(PileWork, StopsWhenAskedAndKeepsToItsMemory) {
    const std::stop_source source;
    source.request_stop();
    const auto stopped = [&] { const Pile pile({}, {.stop = source.get_token()}); };
    EXPECT_THAT(stopped, fails_with(ErrorKind::cancelled, ""));
    const Pile pile(small_pile(RegionKind::heap, BoxSize{3}));
    EXPECT_THAT([&] { return pile.scene(4000, nullptr, {.memory_budget = 1 << 20}); },
                fails_with(ErrorKind::bad_value, "--triangles 4000"));
    EXPECT_THAT([&] { return pile.mesh(pile.shapes(), 100); }, fails_with(ErrorKind::bad_value, "no shape"));
}

}  // namespace
}  // namespace tafoni::test
