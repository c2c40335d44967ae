// Multi-octave value noise on the terrain's lattice: a square grid of nodes for each level, from the coarsest
// at level 0, with the spacing halved at each. Every level adds one octave.
#pragma once

#include <tafoni/core/random.h>

#include "relief/refine.h"
#include "terrain/lattice_levels.h"

#include <functional>
#include <vector>

namespace tafoni::terrain {

/// Smooth noise with mean 0. It uses the same midpoint refinement as fractal heights, so it is as cheap.
class LatticeNoise {
public:
    /// `amplitude` gives the largest offset that a level adds, from its spacing in metres.
    LatticeNoise(const Random& random, const LatticeLevels& lattice,
                 const std::function<double(double spacing)>& amplitude, double scale = 1);

    /// Fills `out` with the noise at the nodes of `region`, summed over the levels from 0 to `level`.
    void read(int level, const Region& region, GridView<float> out) const;

private:
    std::vector<relief::Refinement> steps_;  // Indexed by the level that each step makes.
};

}  // namespace tafoni::terrain
