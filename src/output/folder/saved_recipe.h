// Decides whether a recipe (the TOML file of parameters that a run saves beside its output) may be
// overwritten.
#pragma once

#include <tafoni/core/parameters.h>

#include <cstdint>
#include <filesystem>

namespace tafoni::folder {

/// Whether the file starts with the line that marks a recipe as saved by Tafoni.
bool is_saved_recipe(const std::filesystem::path& path);

enum class LostEdits : std::uint8_t {
    none,
    values,  ///< Values differ, but only on lines that Tafoni wrote.
    lines,   ///< Comments or keys that the user typed.
};

/// What overwriting the saved recipe at `path` with the parameters `run` would lose.
LostEdits edits_lost_to(const Parameters& run, const std::filesystem::path& path);

}  // namespace tafoni::folder
