#pragma once

#include <tafoni/recipe/catalogue.h>

#include "recipe/rock_kit.h"

namespace tafoni {

/// The genome, mass and inertia of each rock and fragment.
Outcome outcome_of(RockKit& kit, const Context& context);

}  // namespace tafoni
