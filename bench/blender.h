// Runs Blender as a baseline for the rock, pile and plant benchmarks.
#pragma once

#include <string_view>

namespace tafoni::bench {

/// Runs one of this folder's Blender scripts on one thread, and returns the time that the script reports,
/// which excludes Blender's start-up. Exits the program if no time is reported.
double blender_seconds(std::string_view script, int count);

}  // namespace tafoni::bench
