// Checks a space filling's appearance settings (`FillLook`) against its plan, so that bad settings can be
// reported before any shape is placed. Each function throws an Error of kind `bad_value`.
#pragma once

#include <tafoni/fill/fill.h>
#include <tafoni/fill/look.h>

namespace tafoni::fill {

/// Throws if `look` is invalid or does not suit the plan.
void check_look(const FillPlan& plan, const FillLook& look);

/// Throws if painting the texture maps with `fill_maps` would exceed the context's memory budget.
void require_maps_memory(const FillPlan& plan, const FillLook& look, const Context& context);

}  // namespace tafoni::fill
