#pragma once

#include "relief/refine.h"
#include "terrain/ground.h"
#include "terrain/surroundings.h"

#include <optional>
#include <vector>

namespace tafoni::terrain {

/// The methods `classic` and `fractal`. A region is refined from one a little over a quarter of its size, so
/// the cost of a sample does not grow with depth, and nothing is worth caching.
class DisplacedGround final : public Ground {
public:
    DisplacedGround(const TerrainParams& params, const Lattice& lattice);

    using Ground::heights;
    void heights(int level, const Region& region, GridView<float> out, Reuse reuse) const override;
    /// There is only the sea.
    [[nodiscard]] Waters waters(int level, const Region& region, Reuse reuse) const override;
    /// Wide, so that memory is written in long runs, and small enough for the levels above to stay in cache.
    [[nodiscard]] Extent<int> usual_block(const Context& /*context*/) const override { return {1024, 128}; }

private:
    /// The ground before any sea is put around the user's grid.
    void land(int level, const Region& region, GridView<float> out) const;
    void root(const Region& region, GridView<float> out) const;
    [[nodiscard]] bool follows_grid(int level) const;

    TerrainParams params_;
    std::vector<relief::Refinement> steps_;  // By the level they make.
    std::optional<Surroundings> surroundings_;
};

}  // namespace tafoni::terrain
