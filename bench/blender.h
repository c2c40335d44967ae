#pragma once

#include <string_view>

namespace tafoni::bench {

/// Runs one of this folder's scripts on one thread, and returns the time that it reports, which leaves out
/// Blender's start. Ends the program if there is none.
double blender_seconds(std::string_view script, int count);

}  // namespace tafoni::bench
