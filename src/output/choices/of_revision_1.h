// A saved recipe lists the parameters whose values Tafoni chose automatically. Revision 1 of the format
// (Tafoni 0.1) did not, so this file infers them. `recipe.revision_1` holds such a recipe's parameters as
// they were loaded, before any override.
#pragma once

#include <tafoni/recipe/recipe.h>

#include "output/fingerprint.h"

namespace tafoni {

/// The paths of the parameters in `recipe.revision_1` whose values appear to be automatic.
std::vector<std::string_view> infer_revision_1_choices(const Recipe& recipe, const Context& context);

/// Whether any parameter that `filter` selects differs from `recipe.revision_1`, in value or in file
/// contents.
bool differs_from_revision_1(const Recipe& recipe, const ParameterFilter& filter, const Context& context);

}  // namespace tafoni
