#pragma once

#include "planet/eroded/atlas.h"
#include "planet/probe.h"
#include "relief/sites.h"

namespace tafoni::planet {

/// The water at a probe's places, whose ground lies at `heights`. The probe is of a drained level. Shores lie
/// where the ground meets the level of the wet vertices around, and narrow rivers follow their true lines,
/// as wide as samples `spacing` metres apart need to show them unbroken.
std::vector<relief::Wetness> find_water(const Atlas& atlas, const relief::Level& level, const Probe& probe,
                                        std::span<const float> heights, double spacing);

/// The same where there is only a sea.
std::vector<relief::Wetness> find_sea(float sea_level, std::span<const float> heights);

}  // namespace tafoni::planet
