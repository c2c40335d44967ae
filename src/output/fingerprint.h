// Fingerprints: hashes of a recipe's parameters, which show whether two runs generate the same thing. They
// depend neither on the input files' paths nor on the release that reads the recipe.
#pragma once

#include <tafoni/core/random.h>
#include <tafoni/recipe/recipe.h>

#include <functional>

namespace tafoni {

/// Selects among a recipe's top-level parameters. A selected parameter includes all that is nested in it.
using ParameterFilter = std::function<bool(const Parameter& parameter)>;

/// Whether a parameter shapes the surface of a terrain or a planet.
bool is_world_parameter(const Parameter& parameter);
bool is_elevation(const Parameter& parameter);

/// The entries (each a parameter's dotted path and value) that `filter` selects, or all if it is null.
std::vector<Entry> entries_of(const Parameters& parameters, const ParameterFilter& filter);

/// Mixes each entry into `hash`, using `Random::fork` as the hash function. A parameter that was added after
/// revision 1 of the recipe format is skipped while it has its backward-compatible value, so that old recipes
/// keep their hashes.
Random mix_entries(Random hash, std::span<const Entry> entries);

/// A hash of the selected parameters, as sixteen hexadecimal digits. The input files must have been read.
std::string fingerprint(Parameters parameters, const ParameterFilter& filter = nullptr);

/// Identifies a world: by the generator, the seed and every parameter that shapes its surface.
std::string world_fingerprint(const Recipe& recipe);

}  // namespace tafoni
