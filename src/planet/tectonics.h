// Plates that drift over the sphere, and what happens where they meet.
#pragma once

#include <tafoni/planet/params.h>

#include "planet/globe.h"

namespace tafoni::planet {

struct Tectonics {
    /// Thick crust floats high. Only the order of these values matters.
    Globe crust;
    /// 1 along the crest of the greatest ranges, and 0 away from any.
    Globe belts;
    /// Positive along ridges, where plates part, and negative in trenches.
    Globe seabed;
};

Tectonics tectonics_of(const PlanetParams& params, int level);

}  // namespace tafoni::planet
