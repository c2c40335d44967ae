// Dear ImGui widgets for a generator's parameters, chosen from each parameter's type and limits. An `Entry`
// is one parameter: its dotted path (such as "landmarks.0.height"), its descriptor and its current value. A
// `Setting` is a path with a new value.
#pragma once

#include <tafoni/core/parameters.h>

#include <optional>

namespace tafoni::viewer {

/// Draws a widget for each parameter, under its section's heading. A `search` limits them to the parameters
/// whose path contains it. Returns the setting that the user has just changed, if any.
std::optional<Setting> parameter_widgets(const Parameters& parameters, std::string_view search);

/// Shows `help` while the mouse is over the last widget.
void tooltip(std::string_view help);

}  // namespace tafoni::viewer
