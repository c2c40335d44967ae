// A saved recipe, and the inputs that are stored beside it.
#pragma once

#include <tafoni/output/save.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace tafoni {

using FileWriter = std::function<void(const std::filesystem::path& path)>;
/// Has the writer write the file that is to be at `path`, there or under another name.
using FileRoute = std::function<void(const std::filesystem::path& path, const FileWriter& writer)>;

struct StoredInput {
    std::string parameter;
    std::filesystem::path path;
    /// Writes the file at `staged`, and makes `path` the input's own.
    std::function<void(const std::filesystem::path& staged, const Context& context)> store;
};

/// The inputs among `parameters` that have no file, or one that another system might decode differently, and
/// where a recipe saved as `recipe_path` stores each.
std::vector<StoredInput> inputs_to_store(Parameters& parameters, const std::filesystem::path& recipe_path);

/// Returns the stored inputs, then the recipe.
std::vector<SavedFile> write_recipe_files(const std::filesystem::path& path, Recipe recipe,
                                          const Context& context, const FileRoute& route);

}  // namespace tafoni
