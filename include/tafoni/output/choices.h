#pragma once

#include <tafoni/output/remark.h>
#include <tafoni/recipe/recipe.h>

namespace tafoni {

/// Sets back to `auto` what Tafoni chose when it saved the recipe, if that was for another world or input:
/// the range of heights, the window, the least stone, or a filling's exponent. Call it once the inputs are
/// read, and before `fit_window`.
void choose_again(Recipe& recipe, const RemarkListener& remark = {}, const Context& context = {});

}  // namespace tafoni
