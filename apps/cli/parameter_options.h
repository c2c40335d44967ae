// Generates flags from parameter descriptors, and converts parsed flags to parameter settings.
#pragma once

#include <tafoni/core/parameters.h>

#include "arguments.h"

#include <vector>

namespace tafoni::cli {

/// An option for each parameter that has a flag. Its help gives the choices, the limits and the default.
std::vector<Option> parameter_options(const Parameters& defaults);

/// The settings (each a parameter's path and a value) made by the parameters' flags and by --set, in the
/// order given.
std::vector<Setting> settings_in(const Arguments& arguments, const Parameters& defaults);

/// Reads a command's own options, such as those of `bake`, into a struct that has a schema. Ignores --set,
/// which applies only to the generator's parameters.
template <Described T>
T command_options(Arguments arguments) {
    std::erase_if(arguments.options, [](const GivenOption& given) { return given.name == "set"; });
    Parameters parameters(T{});
    parameters.apply(settings_in(arguments, parameters));
    return parameters.as<T>();
}

}  // namespace tafoni::cli
