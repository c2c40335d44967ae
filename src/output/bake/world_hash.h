// What tells one world from another, so that a folder never mixes their tiles.
#pragma once

#include <tafoni/core/parameters.h>
#include <tafoni/core/random.h>

namespace tafoni::bake {

/// Inputs count by what was read from them, wherever they lie and however they were given. Parameters at
/// their defaults do not count, so that a release may add some.
Random world_hash(Parameters world, const Parameters& defaults);

}  // namespace tafoni::bake
