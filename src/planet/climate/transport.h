#pragma once

#include "planet/climate/field.h"

namespace tafoni::planet::climate {

/// A cell adds `gain - loss * amount` to the air above it, in the time that a wind of 1 m/s takes to cross a
/// megametre. The loss is positive.
struct Exchange {
    float gain;
    float loss;
};

/// Brings `amount` near to the steady state of something that `wind` carries, in m/s, and eddies spread, with
/// the diffusivity `mixing` in megametres times m/s. Each round passes news from pole to equator and back.
void transport(Field& amount, const Vectors& wind, float mixing, const Grid<Exchange>& exchange, int rounds);

}  // namespace tafoni::planet::climate
