// Plate tectonics: rotating Voronoi plates on the sphere, with ranges, trenches, rifts and ridges at their
// boundaries.
#pragma once

#include <tafoni/planet/params.h>

#include "planet/sphere_grid.h"

namespace tafoni::planet {

struct Tectonics {
    /// The crust's thickness: thick crust floats high. Only the order of these values matters.
    SphereGrid crust;
    /// Mountain belts: 1 along the crest of the greatest ranges, and 0 away from any.
    SphereGrid belts;
    /// Positive along mid-ocean ridges, where plates diverge, and negative in trenches.
    SphereGrid seabed;
};

/// The plates' effects at every vertex of the icosphere's subdivision `level`.
Tectonics tectonics_of(const PlanetParams& params, int level);

}  // namespace tafoni::planet
