#pragma once

#include <tafoni/core/random.h>

#include "relief/refine.h"
#include "terrain/lattice.h"

#include <functional>
#include <vector>

namespace tafoni::terrain {

/// Smooth noise about 0 on the lattice, by the same refinement as fractal heights, and so at the same small
/// cost.
class NoiseField {
public:
    /// `amplitude` gives the largest offset that a level adds, from its spacing in metres.
    NoiseField(const Random& random, const Lattice& lattice,
               const std::function<double(double spacing)>& amplitude);

    void read(int level, const Region& region, GridView<float> out) const;

private:
    std::vector<relief::Refinement> steps_;  // By the level they make.
};

}  // namespace tafoni::terrain
