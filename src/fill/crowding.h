// Monte Carlo estimates that help to choose default shape sizes for a space filling, which packs a container
// with ever smaller shapes at random positions. Shape i's area or volume is proportional to (i + N)^-c.
//
// - A higher exponent c packs tighter. It is limited by the shapes' excluded volume: the set of positions at
// which a new shape would hit an earlier one.
// - A lower N starts with larger shapes. It is limited by the thickness of the container's narrow parts.
//
// The random streams are fixed, so the user's seed does not affect the estimates.
#pragma once

#include "fill/resolved_plan.h"

namespace tafoni::fill {

/// The highest exponent, up to `max_exponent`, at which free positions for `prototype` (one of the filling's
/// distinct shapes) can still be found quickly. It measures the shape's excluded volume by random trials,
/// because no simple formula predicts that for thin or perforated shapes.
double crowding_limited_exponent(const FillProblem& problem, const Prototype& prototype, double max_exponent);

/// The local thickness at points spread evenly inside `sdf`, in ascending order: about the radius of the
/// largest ball that fits inside and contains the point.
std::vector<double> sample_local_thickness(const ShapeSdf& sdf, const Box& bounds, const Context& context);

}  // namespace tafoni::fill
