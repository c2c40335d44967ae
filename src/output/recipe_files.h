// A saved recipe, and the inputs that are stored beside it.
#pragma once

#include <tafoni/output/save.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace tafoni {

struct StoredInput {
    std::string parameter;
    std::filesystem::path path;
    /// Writes the file, and makes it the input's own.
    std::function<void(const Context& context)> store;
};

/// The inputs among `parameters` that have no file, or one that another system might decode differently, and
/// where a recipe saved as `recipe_path` stores each.
std::vector<StoredInput> inputs_to_store(Parameters& parameters, const std::filesystem::path& recipe_path);

/// Returns the stored inputs, then the recipe.
std::vector<SavedFile> write_recipe_files(const std::filesystem::path& path, Recipe recipe,
                                          const Context& context);

}  // namespace tafoni
