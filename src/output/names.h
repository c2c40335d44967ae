// Parses the arguments that say what to write where, for the command line, the viewer and the C API.
#pragma once

#include <tafoni/output/bake.h>
#include <tafoni/output/save.h>

#include <string_view>

namespace tafoni {

/// Parses "[LAYER=]PATH", such as "height=out.tif". A path with '=' in its first name can be written
/// "./a=b.tif".
Output parse_output(std::string_view text);

/// An unused folder name in the current directory, made of the generator's name and the seed.
Output new_folder_for(const Recipe& recipe);

/// An unused file name in the current directory, for a contact sheet of the generator's seeds.
Output new_sheet_for(const Recipe& recipe);

/// The path of the parameter that --seed sets. Empty if the generator has none.
std::string seed_path_of(const Recipe& recipe);

/// Parses "I/N": part I, from 0, of a tile pyramid that N processes share. Defined in bake/bake.cpp.
Shard parse_shard(std::string_view text);

}  // namespace tafoni
