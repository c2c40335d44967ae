// Sets parameters from a parsed TOML recipe or preset, matching its keys against the parameters' schema.
#pragma once

#include <tafoni/core/parameters.h>

#include "recipe/document.h"

#include <array>
#include <optional>
#include <string_view>

namespace tafoni {

/// The keys at the top of a recipe that are not parameters.
inline constexpr std::array<std::string_view, 4> metadata_keys = {"generator", "revision", "preset",
                                                                  "automatic"};

/// Applies the document over the current values, skipping `metadata_keys`. If the document's format
/// `revision` is given, parameters that were added after it take the values that keep the old behaviour.
void apply_document(Parameters& parameters, const Document& document, std::optional<int> revision = {});

}  // namespace tafoni
