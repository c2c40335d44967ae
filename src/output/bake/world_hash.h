// Hashes the parameters that shape a terrain or a planet (its "world" parameters), so that a folder of baked
// tiles never mixes the tiles of two worlds.
#pragma once

#include <tafoni/core/parameters.h>
#include <tafoni/core/random.h>

namespace tafoni::bake {

/// Input files are hashed by their decoded contents, not by their paths or reading options. A recipe keeps
/// its hash when a later release adds parameters. `Random` serves as the hash state: `fork` mixes data in,
/// and `bits` reads the hash.
Random world_hash(Parameters world);

/// Mixes in the parameters of the scatter, and the contents of its files.
Random scatter_hash(Random hash, const Parameters& parameters);

}  // namespace tafoni::bake
