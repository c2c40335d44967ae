// Golden hashes: a rock must be bit-identical on every instruction set, rounding mode and thread count.
#include "rock/rocks.h"
#include "support/hash.h"

#include <hwy/targets.h>

#include <cfenv>

namespace tafoni::test {
namespace {

/// Hashes both levels of detail, the maps and the fragments.
std::uint64_t hash_of_rock(const RockParams& params, int threads) {
    const Rock rock(params, 7);
    std::uint64_t hash = empty_hash;
    add_mesh(hash, *rock.mesh(0));
    add_mesh(hash, *rock.mesh(1));
    const Material material = rock.material(0, {}, {make_executor(threads)});
    for (const auto& map : {material.albedo, material.normal, material.orm}) add_bytes(hash, *map);
    for (const Fragment& fragment :
         break_mesh(*rock.mesh(), {6, glm::dvec3(0.5, 0, 0)}, Random(1), rock.fresh_uvs()))
        add_mesh(hash, fragment.mesh);
    return hash;
}

struct GoldenRock {
    RockParams params;
    /// Changing a hash changes users' rocks, which takes a new recipe revision.
    std::uint64_t hash;
};

class RockBits : public testing::TestWithParam<GoldenRock> {};

TEST_P(RockBits, HoldOnEveryInstructionSetRoundingModeAndThreadCount) {
    RockParams params = GetParam().params;
    params.detail = {{700, 60}, 128};
    const std::uint64_t hash = hash_of_rock(params, 3);
    EXPECT_EQ(hash, GetParam().hash) << std::hex << hash;
    std::fesetround(FE_UPWARD);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(hash_of_rock(params, 1), hash) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
    std::fesetround(FE_TONEAREST);
}

INSTANTIATE_TEST_SUITE_P(
    Rock, RockBits,
    testing::Values(
        GoldenRock{{}, 0x65776133703bd088},
        GoldenRock{{.seed = "slab",
                    .shape = {.axes = Proportions{5, 3, 1}, .implode = false, .skin = RockSkin::classic},
                    .relief = {.strata = 0.6},
                    .stone = {.banding = 0.8, .veins = 1}},
                   0x2e98190947c4ff88},
        GoldenRock{{.shape = {.size = {1, 9}, .pose = RockPose::standing},
                    .relief = {.jointing = Jointing::columnar, .scars = 40, .pits = 0.4, .pit_size = 0.15}},
                   0xad5c80b6d05d7b0e},
        GoldenRock{{.family = "belt",
                    .shape = {.erosion = 0.8, .pose = RockPose::floating},
                    .relief = {.jointing = Jointing::irregular, .craters = 0.7, .lobes = 0.9},
                    .stone = {.metal = 0.4}},
                   0x291998c4c26fb68d}));

}  // namespace
}  // namespace tafoni::test
