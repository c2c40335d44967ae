// The report that `tafoni rock` prints on a kit (a set of rocks).
#pragma once

#include <tafoni/recipe/catalogue.h>

#include "product/rock_kit.h"

namespace tafoni {

/// Each rock's genome (the L-system of its shape) and triangle counts, and the mass properties of each rock
/// and fragment.
Outcome outcome_of(RockKit& kit, const Context& context);

}  // namespace tafoni
