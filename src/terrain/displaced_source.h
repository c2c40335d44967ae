// The `classic` and `fractal` methods: midpoint displacement (Fournier, Fussell and Carpenter, 1982) on an
// endless plane. Level 0 is a coarse grid of random heights. Each further level halves the node spacing,
// interpolates its parent level and adds random offsets. Coarse levels are blended towards the DEM (the
// user's elevation grid), if there is one.
#pragma once

#include "relief/refine.h"
#include "terrain/dem_blender.h"
#include "terrain/height_source.h"

#include <optional>
#include <vector>

namespace tafoni::terrain {

/// Each region is refined from a parent region a little over a quarter of its size, so the cost of a sample
/// does not grow with depth, and nothing is worth caching.
class DisplacedHeightSource final : public HeightSource {
public:
    DisplacedHeightSource(const TerrainParams& params, const LatticeLevels& lattice);

    using HeightSource::heights;
    void heights(int level, const Region& region, GridView<float> out, Reuse reuse) const override;
    /// The only water is the sea.
    [[nodiscard]] WaterGrids read_water(int level, const Region& region, Reuse reuse) const override;
    /// The nodes that a thread computes at once: wide, so that memory is written in long runs, and few enough
    /// for the parent levels to stay in the CPU's cache.
    [[nodiscard]] Extent<int> preferred_block_size(const Context& /*context*/) const override {
        return {1024, 128};
    }

private:
    /// The heights before `Outside::sea` submerges the land around the DEM.
    void land_heights(int level, const Region& region, GridView<float> out) const;
    /// Fills `out` with level 0, which is white noise.
    void root_level(const Region& region, GridView<float> out) const;
    /// Whether there is a DEM, and `level` is no finer than it.
    [[nodiscard]] bool follows_dem(int level) const;

    TerrainParams params_;
    std::vector<relief::Refinement> steps_;  // Indexed by the level that each step makes.
    std::optional<DemBlender> dem_blender_;
};

}  // namespace tafoni::terrain
