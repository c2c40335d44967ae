#pragma once

#include <tafoni/core/parameters.h>

#include <string_view>
#include <vector>

namespace tafoni {

/// A parameter that one word reaches: on the command line, or at the top of a recipe.
struct Flag {
    std::string_view name;
    /// Its heading. A nested parameter stands under that of its group or input.
    std::string_view section;
    Entry entry;
};

/// The top-level parameters, other than groups and lists that have no shorthand, and the nested ones that
/// declare a flag.
std::vector<Flag> flags_of(const Parameters& parameters);

/// Adds what `word` sets when it is the `use`-th, from 0, given to a flag that has a shorthand. The first use
/// of a list's flag replaces the list, and each later one adds to it.
void add_shorthand(std::vector<Setting>& settings, const Entry& entry, const std::string& word, int use);

}  // namespace tafoni
