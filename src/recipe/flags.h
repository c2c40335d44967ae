// Derives the command-line flags (such as --sea-level) from a generator's parameters.
#pragma once

#include <tafoni/core/parameters.h>

#include <string_view>
#include <vector>

namespace tafoni {

/// A parameter that has a one-word name, which serves as a command-line flag and as a top-level key of a
/// recipe.
struct Flag {
    std::string_view name;
    /// Its heading in help. A nested parameter takes that of its top-level parent.
    std::string_view section;
    Entry entry;
};

/// Lists the flags. A top-level parameter has one, unless it is a group or list with no shorthand (a word
/// that sets several members, such as "star:2"). A nested parameter has one only if it declares it.
std::vector<Flag> flags_of(const Parameters& parameters);

/// Appends the settings for a flag whose value `word` is a shorthand. `occurrence` is the number of times
/// that the flag has already appeared. For a list, the first occurrence replaces the list, and each later one
/// appends an element.
void add_shorthand(std::vector<Setting>& settings, const Entry& entry, const std::string& word,
                   int occurrence);

}  // namespace tafoni
