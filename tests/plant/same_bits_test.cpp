// Golden hashes: a plant must be bit-identical in every rounding mode and on any number of threads.
#include "plant/plants.h"
#include "support/hash.h"

#include <cfenv>

namespace tafoni::test {
namespace {

/// Of the meshes, and of the maps with the vertex colours.
std::array<std::uint64_t, 2> hashes_of(const std::string& preset, int threads) {
    PlantParams params = plant_preset(preset, 128);
    params.kind.detail.triangles = {1500, 100};
    const Plant plant(params, 7);
    const PlantMaterials materials = plant_materials(params, {make_executor(threads)});
    auto [shape, appearance] = std::array{empty_hash, empty_hash};
    for (std::size_t level = 0; level < plant.levels(); ++level) {
        add_mesh(shape, *plant.mesh(level));
        add_bytes(shape, plant.mesh(level)->wind);
        add_bytes(appearance, plant.mesh(level)->colors);
    }
    for (const Material& material :
         {materials.bark, materials.foliage, plant.material(plant.levels() - 1, materials)}) {
        add_bytes(appearance, *material.albedo);
        add_bytes(appearance, *material.normal);
    }
    return {shape, appearance};
}

struct GoldenPlant {
    std::string preset;
    /// Changing the first changes users' plants. The second may change when looks improve.
    std::array<std::uint64_t, 2> hashes;
};

class PlantBits : public testing::TestWithParam<GoldenPlant> {};

TEST_P(PlantBits, HoldInEveryRoundingModeAndOnAnyThreadCount) {
    const auto hashes = hashes_of(GetParam().preset, 3);
    EXPECT_EQ(hashes, GetParam().hashes) << std::hex << "GoldenPlant{\"" << GetParam().preset << "\", {0x"
                                         << hashes[0] << ", 0x" << hashes[1] << "}}";
    std::fesetround(FE_UPWARD);
    EXPECT_EQ(hashes_of(GetParam().preset, 1), hashes);
    std::fesetround(FE_TONEAREST);
}

INSTANTIATE_TEST_SUITE_P(Plant, PlantBits,
                         testing::Values(GoldenPlant{"oak", {0xdad22b66bbd6a374, 0x379e6172c00f0e1c}},
                                         GoldenPlant{"birch", {0x2ed981aa6e604dfb, 0x8ff845308a082eb5}},
                                         GoldenPlant{"pine", {0xc06b7d1260a2c408, 0x317ee7e769a1296b}},
                                         GoldenPlant{"spruce", {0x956347dad3b22d36, 0xffe6d1c46cc4ebf7}},
                                         GoldenPlant{"palm", {0x2ed25175413d3a22, 0x3823f5c868998cb3}},
                                         GoldenPlant{"saguaro", {0xb1aa94ee73ba6935, 0x52f8bddb505cf904}},
                                         GoldenPlant{"reeds", {0x1f84bfcea3ccc3c3, 0xe623dd28c00ac79d}}),
                         [](const auto& each) { return each.param.preset; });

}  // namespace
}  // namespace tafoni::test
