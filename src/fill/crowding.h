// How much room a form denies to others of its kind, and how narrow a container is. Both are sampled from
// fixed streams, so no seed changes them.
#pragma once

#include "fill/layout.h"

namespace tafoni::fill {

/// `most`, or the lower exponent above which places for this form are slow to find. Fullness and solidity
/// cannot tell that of lace, dust or needles.
double uncrowded_exponent(const Stage& stage, const Prototype& prototype, double most);

/// At points spread evenly through the solid, about the radius of the largest ball that fits and holds the
/// point. The least comes first.
std::vector<double> thicknesses_of(const Solid& solid, const Box& bounds, const Context& context);

}  // namespace tafoni::fill
