#pragma once

#include <tafoni/core/parameters.h>

#include <optional>

namespace tafoni::viewer {

/// A widget for each parameter, made from its description, under its section's heading. With a `search`, only
/// for those whose path holds it. Gives what the user has just changed.
std::optional<Setting> parameter_widgets(const Parameters& parameters, std::string_view search);

/// Explains the last widget while the mouse is over it.
void explain(std::string_view help);

}  // namespace tafoni::viewer
