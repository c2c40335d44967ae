// Parses the settings for threads and memory. Errors are of kind `bad_value`, and begin with `name`, the
// setting's name.
#pragma once

#include <cstddef>
#include <string_view>

namespace tafoni {

/// A thread count, where 0 means all cores.
int parse_threads(std::string_view text, std::string_view name);

/// The bytes in "500MB", "2 GB", "1.5g" or "2GiB". Each unit is 1024 of the one before.
std::size_t parse_memory(std::string_view text, std::string_view name);

}  // namespace tafoni
