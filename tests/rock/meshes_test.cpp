// Tests the guarantees of every rock's mesh, collider and mass properties, whatever its preset, seed and
// budget.
#include <tafoni/rock/physics.h>

#include "rock/rocks.h"
#include "support/errors.h"

#include <glm/glm.hpp>

namespace tafoni::test {
namespace {

void expect_valid_rock(const RockParams& params) {
    const Rock rock(params);
    for (std::size_t level = 0; level < rock.levels(); ++level) {
        const int budget = params.detail.triangles[level];
        SCOPED_TRACE(testing::Message() << "seed " << params.seed.text() << ", budget " << budget);
        const Mesh& mesh = *rock.mesh(level);
        EXPECT_EQ(flaws_of(soup_of(mesh)), "");
        EXPECT_EQ(mesh.triangles.size(), budget / 2 * 2);
        const UvReport uvs = check_uvs(mesh, 128);
        EXPECT_EQ(uvs.outside + uvs.mirrored + uvs.overlapping, 0);
    }
}

class EveryKind : public testing::TestWithParam<std::string> {};

TEST_P(EveryKind, IsASoundSolidAtEveryLevel) {
    RockParams params = rock_kind(GetParam());
    const int own = params.detail.triangles.front();
    for (int seed = 0; seed < seed_count(4); ++seed) {
        params.seed = seed;
        params.detail.triangles = {own, std::min(own, 101 + seed * 37 % 900), 20 + seed % 3 * 11};
        expect_valid_rock(params);
    }
}

TEST_P(EveryKind, HasATightConvexCollider) {
    const Rock rock(rock_kind(GetParam()));
    const Mesh collider = convex_collider(*rock.mesh());
    const Soup soup = soup_of(collider);
    EXPECT_LE(collider.positions.size(), 64);
    EXPECT_EQ(flaws_of(soup), "");
    EXPECT_NEAR(volume_of(soup) / hull_volume(soup), 1, 1e-6);
    EXPECT_GT(volume_of(soup) / hull_volume(soup_of(*rock.mesh())), 0.88);
}

TEST_P(EveryKind, HasItsPivotWhereItRests) {
    RockParams params = rock_kind(GetParam());
    params.shape.size = {2, 2};
    for (int index = 0; index < 3; ++index) {
        const Rock rock(params, index);
        const MeshMeasures form = measures_of(soup_of(*rock.mesh()));
        EXPECT_NEAR(form.extents.x, 2, 0.01);
        const bool floats = params.shape.pose == RockPose::floating;
        EXPECT_LT(glm::length(form.centre * glm::dvec3(1, floats, 1)), 1e-5);
        if (floats) continue;
        // The rock is stable if some vertex touches the ground on every side of the pivot.
        std::vector<double> bearings;
        for (const glm::vec3& position : rock.mesh()->positions) {
            ASSERT_GT(position.y, -1e-6);
            if (position.y < 1e-5) bearings.push_back(std::atan2(position.z, position.x));
        }
        std::ranges::sort(bearings);
        bearings.push_back(bearings.at(0) + 2 * std::numbers::pi);
        for (std::size_t i = 1; i < bearings.size(); ++i)
            EXPECT_LT(bearings[i] - bearings[i - 1], std::numbers::pi);
    }
}

INSTANTIATE_TEST_SUITE_P(Rock, EveryKind, testing::ValuesIn(rock_kinds()), kind_name);

TEST(RockMesh, IsSoundAtTheLargestBudget) {
    expect_valid_rock({.detail = {.triangles = {200000}}});
}

TEST(RockMesh, IsSoundWithEveryParameterAtALimit) {
    for (int seed = 0; seed < seed_count(40); ++seed) {
        const Random random(seed);
        Parameters parameters(RockParams{.seed = seed, .detail = {.triangles = {600, 20}}});
        for (const Entry& entry : parameters.entries()) {
            const Parameter& parameter = *entry.parameter;
            const std::uint64_t bits = random.fork(entry.path).bits(0);
            const Kind kind = parameter.type->kind;
            if (kind == Kind::flag) parameters.set(entry.path, bits % 2 == 0);
            if (kind == Kind::choice)
                parameters.set(entry.path, std::string(parameter.choices[bits % parameter.choices.size()]));
            if (kind == Kind::real || kind == Kind::integer || kind == Kind::range)
                parameters.set(entry.path, bits % 2 == 0 ? parameter.limits.low : parameter.limits.high);
        }
        expect_valid_rock(parameters.as<RockParams>());
    }
}

TEST(RockMesh, IsSoundFromAnyGenome) {
    for (const char* genome :
         {"11111111-11111111-00000000-00000000-00000000", "10000000-10000000-00000000-00000000-00000000",
          "10000001-10000001-00000000-00000000-00000000", "11110000-11110000-00000000-00000000-00000000",
          "11000000-11000000-00000000-00000000-00000000"}) {
        SCOPED_TRACE(genome);
        for (const bool implode : {true, false}) {
            for (const RockSkin skin : {RockSkin::chipped, RockSkin::classic})
                expect_valid_rock(
                    {.shape = {.genome = genome, .implode = implode, .erosion = 1, .skin = skin},
                     .detail = {.triangles = {300}}});
        }
    }
}

TEST(RockPhysics, AgreesWithQuadrature) {
    const Rock rock(RockParams{}, 3);
    const MeshMeasures form = measures_of(soup_of(*rock.mesh()));
    const MassProperties found = mass_properties(*rock.mesh(), 2000);
    EXPECT_NEAR(found.volume, form.volume, 1e-9);
    EXPECT_NEAR(found.mass, 2000 * form.volume, 1e-6);
    EXPECT_LT(glm::distance(found.centre, form.centre), 1e-9);
    EXPECT_LT(glm::distance(found.axes, form.extents), 1e-4);
    EXPECT_NEAR(found.inertia[0][0], found.mass * (form.covariance[1][1] + form.covariance[2][2]), 1e-6);
    EXPECT_NEAR(found.inertia[0][1], -found.mass * form.covariance[0][1], 1e-6);
}

TEST(RockPhysics, RefusesWhatIsNoSolid) {
    const Mesh sheet = {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, .triangles = {{0, 1, 2}}};
    EXPECT_THAT([&] { mass_properties(sheet, 1); }, fails_with(ErrorKind::bad_value, "no volume"));
    EXPECT_THAT([&] { convex_collider(sheet); }, fails_with(ErrorKind::bad_value, "flat"));
    EXPECT_THAT([&] { convex_collider({}); }, fails_with(ErrorKind::bad_value, "empty"));
    EXPECT_THAT([] { return Rock({}).mesh(1); }, fails_with(ErrorKind::bad_value, "no level 1"));
}

}  // namespace
}  // namespace tafoni::test
