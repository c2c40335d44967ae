#pragma once

#include <tafoni/asset/grid.h>

#include "terrain/lattice.h"

namespace tafoni::terrain {

/// A method's heights at the nodes of every level. Windows, tiles and points are all read through this.
class Ground {
public:
    virtual ~Ground() = default;

    /// `out` is the region's size. Runs on the calling thread, which must be in the standard float mode.
    virtual void heights(int level, const Region& region, GridView<float> out) const = 0;

    [[nodiscard]] Grid<float> heights(int level, const Region& region) const {
        Grid<float> grid(region.width, region.height);
        heights(level, region, grid.view());
        return grid;
    }
};

}  // namespace tafoni::terrain
