// Decides whether a recipe (the TOML file of parameters that a run saves beside its output) may be
// overwritten.
#pragma once

#include <tafoni/core/parameters.h>

#include <filesystem>

namespace tafoni::folder {

/// Whether the file starts with the line that marks a recipe as saved by Tafoni.
bool is_saved_recipe(const std::filesystem::path& path);

/// Whether the user has typed comments or keys into the saved recipe at `path`.
bool has_added_lines(const std::filesystem::path& path);

/// Whether overwriting the saved recipe at `path` with the parameters `run` would lose none of the user's
/// edits: the file has no added comments, and `run` has all its values, apart from those that Tafoni chose.
bool preserves_recipe_edits(const std::filesystem::path& path, const Parameters& run);

}  // namespace tafoni::folder
