// The comment that marks a recipe as machine-written.
#pragma once

#include <string_view>

namespace tafoni {

/// The start of a recipe that Tafoni saved, which tells it from one that a person wrote.
inline constexpr std::string_view saved_header = "# Saved by Tafoni.";

}  // namespace tafoni
