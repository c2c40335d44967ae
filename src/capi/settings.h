#pragma once

#include <tafoni.h>
#include <tafoni/core/parameters.h>

#include <array>
#include <span>

namespace tafoni::capi {

/// Applies settings that are named by flag or by path, as one layer, each to the first of `owners` that has
/// it. A failure changes none of them.
void apply_settings(std::span<Parameters* const> owners, const tafoni_setting* settings, std::size_t count);

/// The defaults of `Options`, with the settings.
template <Described Options>
Options options_from(const tafoni_setting* settings, std::size_t count) {
    Parameters parameters{Options{}};
    apply_settings(std::array{&parameters}, settings, count);
    return parameters.as<Options>();
}

}  // namespace tafoni::capi
