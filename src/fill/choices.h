// From metres and coverage to the formula's c, N and count. The first two never depend on the third, so a
// short filling is the start of a long one.
#pragma once

#include "fill/layout.h"

namespace tafoni::fill {

/// About where these shapes begin to run out of room late in a filling.
double halting_exponent(const Stage& stage);

/// One that is safely under that, and lower still for forms that crowd each other sooner.
double usual_exponent(const Stage& stage);

/// The least whole N with which the first shapes leave room for each other, and later ones reach the
/// container's narrow parts in time.
double usual_first_index(const Stage& stage, double exponent);

/// The flags that ask for these, in the user's own terms.
std::string steepness_flag(const Stage& stage, double exponent);
std::string start_flags(const Stage& stage, double exponent, double first_index);

SizeLaw choose_law(const Stage& stage);

/// Refuses shapes too many for the memory, or so small that `margin` would matter.
std::size_t choose_count(const Stage& stage, const SizeLaw& law, double margin, const Context& context);

}  // namespace tafoni::fill
