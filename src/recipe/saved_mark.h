#pragma once

#include <string_view>

namespace tafoni {

/// How a saved recipe opens, which tells it from one that a person wrote.
inline constexpr std::string_view saved_mark = "# Saved by Tafoni.";

}  // namespace tafoni
