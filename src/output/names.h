// How front ends name what is to be written.
#pragma once

#include <tafoni/output/bake.h>
#include <tafoni/output/save.h>

#include <string_view>

namespace tafoni {

/// Reads "[LAYER=]PATH". A path that begins like that can be written "./a=b.tif".
Output parse_output(std::string_view text);

/// A folder in the current one that does not exist yet, named after generator and seed.
Output new_folder_for(const Recipe& recipe);

/// Reads "I/N".
Shard parse_shard(std::string_view text);

}  // namespace tafoni
