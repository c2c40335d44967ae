// The fine earth that lies under and between the elements of a ground finish.
#pragma once

#include "fill/ground/plot.h"

namespace tafoni::fill::ground {

/// Covers the plot with mottled, grainy earth of the background's colour, whose lumps are about `lump_height`
/// units high.
void lay_earth(Plot& plot, float lump_height);

/// The colour, made lighter or darker by up to the fraction `spread`, and a little warmer or cooler.
glm::vec3 varied(const glm::vec3& color, float spread, FloatStream& rng);

}  // namespace tafoni::fill::ground
