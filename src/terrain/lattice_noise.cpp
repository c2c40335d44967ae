#include "terrain/lattice_noise.h"

#include "asset/padded_grid.h"

#include <cassert>

namespace tafoni::terrain {

LatticeNoise::LatticeNoise(const Random& random, const LatticeLevels& lattice,
                           const std::function<double(double)>& amplitude, double scale) {
    for (int level = 0; level <= lattice.finest_level(); ++level) {
        steps_.push_back({relief::Interpolation::four_point,
                          {.everywhere = static_cast<float>(amplitude(lattice.spacing(level) / scale))},
                          random.fork("level", level)});
    }
}

void LatticeNoise::read(int level, const Region& region, GridView<float> out) const {
    assert(level >= 0 && level < std::ssize(steps_));
    assert(out.width == region.width && out.height == region.height);
    const relief::Refinement& step = steps_[level];
    if (level > 0) {
        const Region parent_nodes = relief::parent_region(region);
        PaddedGrid<float> parent(parent_nodes.width, parent_nodes.height);
        read(level - 1, parent_nodes, parent.view());
        relief::refine(step, parent.view(), region, out);
        return;
    }
    // Level 0 is white noise.
    for (int row = 0; row < out.height; ++row) {
        for (int column = 0; column < out.width; ++column) {
            out(column, row) =
                step.amplitude.everywhere *
                static_cast<float>(2 * step.random.uniform(region.x + column, region.z + row) - 1);
        }
    }
}

}  // namespace tafoni::terrain
