// Refusals that need not wait until the shapes are placed. Each throws an Error of kind `bad_value`.
#pragma once

#include <tafoni/fill/fill.h>
#include <tafoni/fill/look.h>

namespace tafoni::fill {

/// Unless the look can show the plan.
void check_look(const FillPlan& plan, const FillLook& look);

/// Unless `fill_maps` fits the memory budget.
void require_maps_memory(const FillPlan& plan, const FillLook& look, const Context& context);

}  // namespace tafoni::fill
