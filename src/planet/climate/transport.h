// A steady-state advection-diffusion solver on the climate's latitude-longitude grid. Row 0 is the
// northernmost, each row is a closed loop, and winds are (east, north).
#pragma once

#include "planet/climate/field.h"

namespace tafoni::planet::climate {

/// A linear source: a cell adds `gain - loss * amount` to the air above it, in the time that a wind of 1 m/s
/// takes to cross a megametre. The loss is positive.
struct SourceTerm {
    float gain;
    float loss;
};

/// Relaxes `amount` towards the steady state of a quantity that `wind` carries, in m/s, and eddies spread.
/// `diffusivity` is in megametres times m/s. Each sweep runs from the poles to the equator and back.
void transport(ClimateField& amount, const VectorField& wind, float diffusivity,
               const Grid<SourceTerm>& source, int sweeps);

}  // namespace tafoni::planet::climate
