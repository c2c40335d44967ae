// What tells one world from another, so that a folder never mixes their tiles.
#pragma once

#include <tafoni/core/parameters.h>
#include <tafoni/core/random.h>

namespace tafoni::bake {

/// Inputs count by what was read from them, wherever they lie and however they were given. A parameter that a
/// later revision adds does not count while it has the value that older recipes imply.
Random world_hash(Parameters world);

}  // namespace tafoni::bake
