// The presets, for tests to run over.
#pragma once

#include <tafoni/plant/plant.h>
#include <tafoni/recipe/plant_recipe.h>

#include "support/cases.h"

namespace tafoni::test {

inline auto every_plant_preset() {
    return testing::Values("acacia", "birch", "fern", "grass", "oak", "palm", "pine", "reeds", "saguaro",
                           "shrub", "spruce");
}

inline PlantParams plant_preset(const std::string& name, int pixels = 64) {
    PlantParams params = {.kind = plant_kind(name)};
    params.kind.detail.pixels = pixels;
    return params;
}

}  // namespace tafoni::test
