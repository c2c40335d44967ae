// Whether a recipe on disk may be replaced.
#pragma once

#include <tafoni/core/parameters.h>

#include <filesystem>

namespace tafoni::folder {

/// Whether the file opens as a recipe that Tafoni saved does.
bool is_saved_recipe(const std::filesystem::path& path);

/// Whether saving `run` in its place would lose nothing that was edited into it: it has no comment of the
/// user's, and `run` has all its values.
bool is_carried_over(const std::filesystem::path& path, const Parameters& run);

}  // namespace tafoni::folder
