// Each engine's default set of files.
#include "output/export.h"

#include <gmock/gmock.h>

namespace tafoni {
namespace {

using testing::ElementsAre;

std::vector<std::string> default_set(std::string_view generator, Engine engine) {
    const Recipe recipe = {&find_generator(generator), find_generator(generator).defaults};
    const Product product = recipe.generator->make(recipe.parameters, {});
    std::vector<std::string> names;
    for (const DefaultFile& file :
         EngineExport({engine}, recipe, product, {}).default_set(*recipe.generator, product)) {
        if (file.is_in_set) names.push_back(file.name);
    }
    return names;
}

TEST(DefaultSet, HasAColliderFileOnlyWhereTheEngineTakesNoneInTheMesh) {
    EXPECT_THAT(default_set("rock", Engine::unity), ElementsAre("mesh.glb", "collider.glb", "preview.png"));
    EXPECT_THAT(default_set("rock", Engine::godot), ElementsAre("mesh.glb", "preview.png"));
    EXPECT_THAT(default_set("pile", Engine::unreal),
                ElementsAre("mesh.glb", "merged.glb", "placements.csv", "contacts.csv", "preview.png"));
    EXPECT_THAT(default_set("fill", Engine::print), ElementsAre("mesh.stl", "preview.png"));
}

}  // namespace
}  // namespace tafoni
