#include "terrain/noise_field.h"

#include "asset/padded_grid.h"

namespace tafoni::terrain {

NoiseField::NoiseField(const Random& random, const Lattice& lattice,
                       const std::function<double(double)>& amplitude) {
    for (int level = 0; level <= lattice.finest_level(); ++level) {
        steps_.push_back({relief::Interpolation::four_point,
                          {.everywhere = static_cast<float>(amplitude(lattice.spacing(level)))},
                          random.fork("level", level)});
    }
}

void NoiseField::read(int level, const Region& region, GridView<float> out) const {
    const relief::Refinement& step = steps_[level];
    if (level > 0) {
        const Region above = relief::parent_region(region);
        PaddedGrid<float> parent(above.width, above.height);
        read(level - 1, above, parent.view());
        relief::refine(step, parent.view(), region, out);
        return;
    }
    for (int row = 0; row < out.height; ++row) {
        for (int column = 0; column < out.width; ++column) {
            out(column, row) =
                step.amplitude.everywhere *
                static_cast<float>(2 * step.random.uniform(region.x + column, region.z + row) - 1);
        }
    }
}

}  // namespace tafoni::terrain
