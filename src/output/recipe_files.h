// Saves a recipe (the TOML file of a run's parameters), along with any input data that must be stored beside
// it for it to be reproducible.
#pragma once

#include <tafoni/output/save.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace tafoni {

using FileWriter = std::function<void(const std::filesystem::path& path)>;
/// Decides where the file destined for `path` is written first, and calls `writer` with that location. It may
/// be `path` itself, or a temporary path that is renamed later.
using FileStager = std::function<void(const std::filesystem::path& path, const FileWriter& writer)>;

struct StoredInput {
    std::string parameter;       ///< The input parameter's dotted name.
    std::filesystem::path path;  ///< The file to store it in, such as recipe.elevation.tif.
    /// Writes the file at `staged`, a path from `FileStager`, and points the input parameter to `path`.
    std::function<void(const std::filesystem::path& staged, const Context& context)> store;
};

/// The inputs that must be stored beside a recipe saved at `recipe_path`: those that have no file, or whose
/// file another system might decode differently.
std::vector<StoredInput> inputs_to_store(Parameters& parameters, const std::filesystem::path& recipe_path);

/// Returns the files written: the stored inputs, then the recipe.
std::vector<SavedFile> write_recipe_files(const std::filesystem::path& path, Recipe recipe,
                                          const Context& context, const FileStager& stage_file);

}  // namespace tafoni
