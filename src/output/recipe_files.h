// A saved recipe, and the inputs from memory that are stored beside it.
#pragma once

#include <tafoni/output/save.h>

#include <filesystem>
#include <string>
#include <vector>

namespace tafoni {

struct StoredInput {
    std::string parameter;
    std::filesystem::path path;
    ElevationInput* input = nullptr;
};

/// The inputs among `parameters` that have no file, and where a recipe saved as `recipe_path` stores each.
std::vector<StoredInput> inputs_to_store(Parameters& parameters, const std::filesystem::path& recipe_path);

/// Returns the stored inputs, then the recipe.
std::vector<SavedFile> write_recipe_files(const std::filesystem::path& path, Recipe recipe,
                                          const Context& context);

}  // namespace tafoni
