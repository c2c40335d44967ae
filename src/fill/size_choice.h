// Chooses a space filling's size law and shape count from the user's parameters. By that law, shape i's
// length, area or volume is proportional to (i + N)^-c. A higher exponent c packs tighter, until the filling
// halts (finds no room for the next shape). A higher first index N starts with smaller shapes. c and N never
// depend on the count, so a short filling is a prefix of a long one.
#pragma once

#include "fill/resolved_plan.h"

namespace tafoni::fill {

/// The estimated exponent above which these shapes run out of room late in a filling.
double max_feasible_exponent(const FillProblem& problem);

/// An exponent safely under `max_feasible_exponent`, and lower still for shapes that crowd each other sooner.
double default_exponent(const FillProblem& problem);

/// The smallest whole N with which the first shapes leave room for each other, and later shapes are small
/// enough for the container's narrow parts before its wide parts are full.
double default_first_index(const FillProblem& problem, double exponent);

/// Command-line flags that select the given values, for advice in messages. They use whichever of the
/// alternative parameters the user gave.
std::string exponent_flag(const FillProblem& problem, double exponent);
std::string first_size_flags(const FillProblem& problem, double exponent, double first_index);

SizeLaw choose_law(const FillProblem& problem);

/// The number of shapes to place. Throws if they would be too many for the memory budget, or so small that
/// `margin` (the distance kept between shapes against rounding, in metres) would matter.
std::size_t choose_count(const FillProblem& problem, const SizeLaw& law, double margin,
                         const Context& context);

}  // namespace tafoni::fill
