// Flags from parameter descriptors, and back to settings.
#pragma once

#include <tafoni/core/parameters.h>

#include "arguments.h"

#include <vector>

namespace tafoni::cli {

/// An option for each of `flags_of(defaults)`, whose help gives choices, limits and the default.
std::vector<Option> parameter_options(const Parameters& defaults);

/// What the parameters' flags and --set say, in the order given.
std::vector<Setting> settings_in(const Arguments& arguments, const Parameters& defaults);

/// What the flags say of a command's own parameters. --set reaches the recipe alone.
template <Described T>
T own_parameters(Arguments arguments) {
    std::erase_if(arguments.options, [](const GivenOption& given) { return given.name == "set"; });
    Parameters parameters(T{});
    parameters.apply(settings_in(arguments, parameters));
    return parameters.as<T>();
}

}  // namespace tafoni::cli
