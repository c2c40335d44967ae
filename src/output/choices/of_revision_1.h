// A recipe that Tafoni 0.1 saved does not say which of its values were automatic.
#pragma once

#include <tafoni/recipe/recipe.h>

#include "output/fingerprint.h"

namespace tafoni {

/// The paths of those among `recipe.revision_1` that were, as far as their values show.
std::vector<std::string_view> chosen_by_revision_1(const Recipe& recipe, const Context& context);

/// Whether any of the parameters picked has been changed since, or is another file.
bool differs_from_revision_1(const Recipe& recipe, const ParameterFilter& filter, const Context& context);

}  // namespace tafoni
