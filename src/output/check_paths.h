#pragma once

#include <tafoni/recipe/recipe.h>

#include "output/folder/update.h"

namespace tafoni {

/// The inputs with their sidecars and sources, and the recipe itself if a person wrote it.
std::vector<std::filesystem::path> paths_read(const Recipe& recipe);

/// Refuses a plan that would write one place twice, overwrite something that it reads, or be stopped by a
/// file or folder in its way.
void check_paths(std::span<const folder::Arrival> arrivals, std::span<const std::filesystem::path> inputs);

}  // namespace tafoni
