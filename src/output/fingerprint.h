// Hashes of parameters, which do not depend on where inputs lie, or on the release that reads the recipe.
#pragma once

#include <tafoni/core/random.h>
#include <tafoni/recipe/recipe.h>

#include <functional>

namespace tafoni {

/// Picks among the parameters at the top of a recipe. All that one holds goes with it.
using ParameterFilter = std::function<bool(const Parameter& parameter)>;

/// What shapes the ground of a terrain or a planet.
bool is_of_world(const Parameter& parameter);
bool is_elevation(const Parameter& parameter);

/// The entries that the filter picks, or all if it is null.
std::vector<Entry> entries_of(const Parameters& parameters, const ParameterFilter& filter);

/// Mixes in each entry, but for those that a later revision added and that are turned off.
Random mixed_with(Random hash, std::span<const Entry> entries);

/// Sixteen hexadecimal digits. The inputs must have been read.
std::string fingerprint(Parameters parameters, const ParameterFilter& filter = nullptr);

/// Tells one world from another: by all that shapes its ground or, if it has none, by generator and seed.
std::string world_of(const Recipe& recipe);

}  // namespace tafoni
