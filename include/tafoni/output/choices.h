// Discards the automatic values in a recipe (a saved parameter file) that an edit has made stale.
#pragma once

#include <tafoni/output/remark.h>
#include <tafoni/recipe/recipe.h>

namespace tafoni {

/// When a recipe is saved, parameters left as `auto` are stored with the values that were chosen for them:
/// the height range, the exported grid, the smallest stone, or a packing's exponent. If the parameters or
/// input files behind such a value have since changed, this resets it to `auto`, so that it is chosen afresh.
/// Call it after `read_inputs` and before `fit_window`.
void choose_again(Recipe& recipe, const RemarkListener& remark = {}, const Context& context = {});

}  // namespace tafoni
