// From a document's keys to parameters, by walking the descriptors.
#pragma once

#include <tafoni/core/parameters.h>

#include "recipe/document.h"

#include <array>
#include <optional>
#include <string_view>

namespace tafoni {

/// The keys at the top of a recipe that are not parameters.
inline constexpr std::array<std::string_view, 4> heading_keys = {"generator", "revision", "preset",
                                                                 "automatic"};

/// Applies the document as one layer of precedence, passing over its heading keys. Parameters that are newer
/// than `revision`, if one is given, take the values that it implies.
void apply_document(Parameters& parameters, const Document& document, std::optional<int> revision = {});

}  // namespace tafoni
