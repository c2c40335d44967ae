// Parses the argument of --seeds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tafoni {

inline constexpr std::size_t max_sheet_seeds = 100;

/// Parses seeds and inclusive ranges of whole numbers, separated by commas, such as "1..4,driftwood".
std::vector<std::string> parse_seeds(std::string_view text);

}  // namespace tafoni
