// Applies a C caller's `tafoni_setting` array to parameters. A setting is a name, and a value as text or as
// numbers.
#pragma once

#include <tafoni.h>
#include <tafoni/core/parameters.h>

#include <array>
#include <span>

namespace tafoni::capi {

/// Applies the settings, each named by its command-line flag or its dotted path, in one batch. Each goes to
/// the first parameter set among `parameter_sets` that has such a parameter. A failure changes no set.
void apply_settings(std::span<Parameters* const> parameter_sets, const tafoni_setting* settings,
                    std::size_t count);

/// The defaults of `Options`, with the settings applied.
template <Described Options>
Options options_from(const tafoni_setting* settings, std::size_t count) {
    Parameters parameters{Options{}};
    apply_settings(std::array{&parameters}, settings, count);
    return parameters.as<Options>();
}

}  // namespace tafoni::capi
