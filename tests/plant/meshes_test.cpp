// Every plant's meshes are sound, within budget and rooted, and its files are valid.
#include <tafoni/io/write.h>

#include "plant/plants.h"
#include "support/external_checkers.h"
#include "support/files.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tafoni::test {
namespace {

/// The first thing that is wrong with a level of detail, or "".
std::string fault_of(const Mesh& mesh, std::size_t budget) {
    const std::size_t count = mesh.positions.size();
    if (mesh.triangles.empty() || mesh.triangles.size() > budget) return "budget";
    for (const std::size_t size :
         {mesh.normals.size(), mesh.uvs.size(), mesh.tangents.size(), mesh.colors.size(), mesh.wind.size()}) {
        if (size != count) return "attributes";
    }
    const auto is_unit = [](const glm::vec3& vector) { return std::abs(glm::length(vector) - 1) < 1e-4F; };
    const auto is_fraction = [](const glm::vec3& values) {
        return glm::clamp(values, 0.0F, 1.00001F) == values;
    };
    for (std::size_t i = 0; i < count; ++i) {
        if (!std::isfinite(glm::length(mesh.positions[i]) + glm::length(mesh.uvs[i]))) return "finite";
        if (!is_unit(mesh.normals[i]) || !is_unit(mesh.tangents[i])) return "unit";
        if (!is_fraction(mesh.colors[i]) || !is_fraction({mesh.wind[i], 0})) return "fractions";
    }
    if (std::ranges::any_of(mesh.triangles,
                            [&](const Triangle& each) { return std::ranges::max(each) >= count; }))
        return "indices";
    return "";
}

Range heights_of(const Mesh& mesh) {
    const auto [low, high] =
        std::ranges::minmax(mesh.positions, {}, [](const glm::vec3& position) { return position.y; });
    return {low.y, high.y};
}

void expect_sound(const PlantParams& params, int index) {
    const Plant plant(params, index);
    const std::vector<int>& budgets = params.kind.detail.triangles;
    ASSERT_EQ(plant.levels(), budgets.size() + 1);
    for (std::size_t level = 0; level < plant.levels(); ++level) {
        SCOPED_TRACE(testing::Message() << "seed " << params.seed.text() << ", level " << level);
        const Mesh& mesh = *plant.mesh(level);
        ASSERT_EQ(fault_of(mesh, budgets[std::min(level, budgets.size() - 1)]), "");
        EXPECT_LE(heights_of(mesh).low, 1e-3 * plant.height()) << "It floats.";
    }
}

TEST(PlantChecks, FindAFaultyMesh) {
    const Mesh good = *Plant(plant_preset("fern")).mesh();
    EXPECT_EQ(fault_of(good, 10), "budget");
    Mesh bad = good;
    bad.positions[3].x = NAN;
    EXPECT_EQ(fault_of(bad, 1000), "finite");
    bad = good;
    bad.normals[0] *= 2;
    EXPECT_EQ(fault_of(bad, 1000), "unit");
}

class PlantPreset : public testing::TestWithParam<std::string> {};

TEST_P(PlantPreset, IsSoundOverManySeeds) {
    PlantParams params = plant_preset(GetParam());
    for (int seed = 0; seed < seed_count(6); ++seed) {
        params.seed = seed;
        expect_sound(params, 0);
    }
}

TEST_P(PlantPreset, IsSoundAtEveryAgeAndStateAndTheSmallestBudget) {
    PlantParams params = plant_preset(GetParam());
    params.kind.detail.triangles = {2000, 20};
    int index = 0;
    for (const PlantState state : {PlantState::living, PlantState::dead, PlantState::fallen}) {
        for (const double age : {0.1, 3.0}) {
            params.life = {age, index % 3 / 2.0, static_cast<Season>(index % 4), state};
            expect_sound(params, index++);
        }
    }
}

TEST_P(PlantPreset, HasTheHeightAskedFor) {
    PlantParams params = plant_preset(GetParam());
    params.height = {7, 7};
    EXPECT_NEAR(heights_of(*Plant(params).mesh()).high, 7, 0.7);
}

TEST_P(PlantPreset, IsCleanInTheValidator) {
    const PlantParams params = plant_preset(GetParam(), 64);
    const Plant plant(params);
    const PlantMaterials materials = plant_materials(params);
    Scene scene;
    for (std::size_t level = 0; level < plant.levels(); ++level)
        scene.nodes.push_back(
            {"", plant.mesh(level), std::make_shared<const Material>(plant.material(level, materials))});
    const TemporaryDirectory folder;
    write_scene(folder / "plant.glb", scene);
    const GltfReport report = validate_gltf(folder / "plant.glb");
    EXPECT_EQ(report.errors + report.warnings, 0) << report.messages;
}

INSTANTIATE_TEST_SUITE_P(Plant, PlantPreset, every_plant_preset(), kind_name);

}  // namespace
}  // namespace tafoni::test
