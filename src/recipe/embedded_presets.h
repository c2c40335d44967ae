// The files of presets/, which the build compiles in.
#pragma once

#include <tafoni/recipe/presets.h>

#include <vector>

namespace tafoni {

/// Every generator's presets. cmake/embed_presets.cmake generates the definition.
std::vector<Preset> embedded_presets();

}  // namespace tafoni
