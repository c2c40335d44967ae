// Presets: named sets of parameter values, compiled in from presets/<generator>/<name>.toml.
#pragma once

#include <tafoni/recipe/catalogue.h>

#include <string_view>
#include <vector>

namespace tafoni {

struct Preset {
    std::string_view generator;
    std::string_view name;
    /// TOML: a comment line, then the parameters that differ from the defaults.
    std::string_view text;

    /// The opening comment.
    [[nodiscard]] std::string_view summary() const;
};

/// The generator's presets, sorted by name.
std::vector<Preset> presets_of(const Generator& generator);

std::vector<std::string_view> preset_names(const Generator& generator);

/// The generator's defaults with a preset applied. Throws an Error of kind `bad_value`, with a suggestion, if
/// it has none of that name.
Parameters preset_parameters(const Generator& generator, std::string_view name);

}  // namespace tafoni
