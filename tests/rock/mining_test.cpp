// Tests `break_mesh`: fragments must be closed, disjoint, and together fill the original mesh.
#include <tafoni/io/figures.h>
#include <tafoni/rock/physics.h>

#include "geometry/meshes.h"
#include "geometry/primitives.h"
#include "rock/rocks.h"
#include "support/errors.h"
#include "support/files.h"

#include <glm/glm.hpp>

namespace tafoni::test {
namespace {

bool boxes_meet(const Mesh& one, const Mesh& other) {
    const Box first = bounds_of(one);
    const Box second = bounds_of(other);
    return glm::all(glm::lessThan(first.low, second.high)) && glm::all(glm::lessThan(second.low, first.high));
}

/// Expects the fragments to be closed and disjoint, and their volumes to add up to that of the whole.
void expect_partition(const Mesh& whole, const std::vector<Fragment>& fragments) {
    std::vector<Soup> soups;
    double volume = 0;
    for (std::size_t i = 0; i < fragments.size(); ++i) {
        const Soup& soup = soups.emplace_back(soup_of(fragments[i].mesh));
        EXPECT_EQ(flaws_of(soup), "") << "fragment " << i;
        volume += volume_of(soup);
        for (std::size_t j = 0; j < i; ++j) {
            if (!boxes_meet(fragments[i].mesh, fragments[j].mesh)) continue;
            EXPECT_LT(overlap_fraction(soup, soups[j]), 1e-4) << i << " in " << j;
        }
    }
    EXPECT_NEAR(volume / std::abs(volume_of(soup_of(whole))), 1, 1e-5);
}

std::vector<Fragment> checked_break(const Mesh& mesh, const BreakParams& params, int seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::vector<Fragment> fragments = break_mesh(mesh, params, Random(seed));
    EXPECT_EQ(fragments.size(), params.fragments);
    expect_partition(mesh, fragments);
    return fragments;
}

class Mined : public testing::TestWithParam<std::string> {};

TEST_P(Mined, FallsIntoFragmentsThatBreakAgain) {
    for (int seed = 0; seed < seed_count(1); ++seed) {
        const Rock rock(rock_kind(GetParam()), seed);
        const auto fragments =
            checked_break(*rock.mesh(), {.fragments = 16, .unevenness = 0.5 + 0.5 * (seed % 2)}, seed);
        checked_break(fragments.front().mesh, {.fragments = 5}, seed);
        for (const Fragment& fragment : fragments)
            EXPECT_EQ(flaws_of(soup_of(convex_collider(fragment.mesh))), "");
    }
}

INSTANTIATE_TEST_SUITE_P(Rock, Mined, testing::ValuesIn(rock_kinds()), kind_name);

TEST(Mining, GivesTheProportionsOfLaboratoryFragments) {
    for (const int count : {8, 16, 100}) {
        glm::dvec3 mean(0);
        const int rocks = 400 / count;
        for (int seed = 0; seed < rocks; ++seed) {
            const BreakParams params = {count,
                                        seed % 2 ? std::optional(glm::dvec3(0.4, 0.2, 0)) : std::nullopt};
            for (const Fragment& fragment :
                 break_mesh(*Rock({.detail = {.triangles = {400}}}, seed).mesh(), params, Random(seed))) {
                const glm::dvec3 extents = measures_of(soup_of(fragment.mesh)).extents;
                mean += extents / (extents.x * rocks * count);
            }
        }
        EXPECT_NEAR(mean.y, 0.7, 0.08);
        EXPECT_NEAR(mean.z, 0.5, 0.08);
        std::cout << count << " fragments: " << mean.y << ", " << mean.z << "\n";
    }
}

TEST(Mining, IsFinerNearTheImpact) {
    const Rock rock({.detail = {.triangles = {400}}});
    for (const double end : {-0.5, 0.5, 40.0}) {
        int near = 0;
        for (const Fragment& fragment : break_mesh(*rock.mesh(), {40, glm::dvec3(end, 0.2, 0)}, Random(1)))
            near += measures_of(soup_of(fragment.mesh)).centre.x * end > 0;
        EXPECT_GE(near, 30) << end;
    }
}

TEST(Mining, MapsInnerFacesToFreshStoneAndLeavesTheRest) {
    const Rock rock({.detail = {.triangles = {400}}});
    const Rectangle fresh = rock.fresh_uvs();
    for (const auto& [mesh, first_fresh] : break_mesh(*rock.mesh(), {.fragments = 6}, Random(1), fresh)) {
        ASSERT_EQ(mesh.tangents.size(), mesh.positions.size());
        for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
            const glm::dvec2 uv = mesh.uvs[mesh.triangles[i][0]];
            EXPECT_EQ(glm::distance(uv, glm::clamp(uv, fresh.low, fresh.high)) < 1e-6, i >= first_fresh);
        }
        EXPECT_EQ(check_uvs(mesh, 16).mirrored, 0);
    }
}

TEST(Mining, BreaksBoxesToriAndMeshesThatFaceInwards) {
    Mesh inward = icosphere(2);
    turn_inside_out(inward);
    for (int seed = 0; seed < seed_count(3); ++seed) {
        for (const Mesh& mesh : {box_mesh({1, 1, 1}), box_mesh({1, 0.01, 1}), torus_mesh(1, 0.3, 24), inward})
            checked_break(mesh, {.fragments = 12, .unevenness = 0.5 * (seed % 3)}, seed);
    }
}

TEST(Mining, KeepsACavityWithItsSolid) {
    Mesh hollow = transformed(icosphere(1), {.translation = {0.6, 0, 0}, .scale = 0.2});
    turn_inside_out(hollow);
    const Mesh outer = box_mesh({1, 0.5, 0.5});
    const std::uint32_t first = hollow.positions.size();
    hollow.positions.insert(hollow.positions.end(), outer.positions.begin(), outer.positions.end());
    for (const auto& [a, b, c] : outer.triangles)
        hollow.triangles.push_back({first + a, first + b, first + c});
    for (const int count : {1, 2, 20}) {
        const std::vector<Fragment> fragments = break_mesh(hollow, {.fragments = count}, Random(1));
        double volume = 0;
        for (const Fragment& fragment : fragments) {
            volume += volume_of(soup_of(fragment.mesh));
            EXPECT_FALSE(holds(soup_of(fragment.mesh), {0.6, 0, 0}));
        }
        EXPECT_EQ(fragments.size(), count);
        EXPECT_NEAR(volume, volume_of(soup_of(hollow)), 1e-5);
    }
}

TEST(Mining, BreaksRealMeshes) {
    SKIP_WITHOUT_DATA();
    for (const std::string name : {"spot.obj", "torus.STL", "fuze.ply", "asteroid_kleopatra.obj",
                                   "asteroid_ryugu.obj", "terrain3d_RockA.glb"}) {
        SCOPED_TRACE(name);
        const Mesh mesh = std::get<Mesh>(read_figure(data_file("mesh/" + name), {}).value);
        for (int seed = 0; seed < seed_count(1); ++seed) checked_break(mesh, {.fragments = 20}, seed);
    }
}

TEST(Mining, SaysThatAnOpenMeshIsOpen) {
    Mesh mesh = box_mesh({1, 1, 1});
    mesh.triangles.pop_back();
    EXPECT_THAT([&] { break_mesh(mesh, {.fragments = 2}, Random(1)); },
                fails_with(ErrorKind::bad_input, "open along 3 edges"));
}

}  // namespace
}  // namespace tafoni::test
