#pragma once

#include "terrain/eroded/atlas.h"
#include "terrain/eroded/strata.h"
#include "terrain/ground.h"

namespace tafoni::terrain {

/// The method `eroded`.
class ErodedGround final : public Ground {
public:
    ErodedGround(const TerrainParams& params, const Lattice& lattice, std::size_t cache_bytes,
                 const Context& context);

    using Ground::heights;
    void heights(int level, const Region& region, GridView<float> out, Reuse reuse) const override;
    [[nodiscard]] int water_level(int level) const override;
    [[nodiscard]] Waters waters(int level, const Region& region, Reuse reuse) const override;
    [[nodiscard]] std::vector<RiverStep> rivers(int level, const Region& region, Reuse reuse) const override;
    [[nodiscard]] Extent<int> usual_block(const Context& context) const override;
    void prepare(int level, const Region& region, const Context& context) const override;
    [[nodiscard]] Reuse reuse(double nodes) const override;
    [[nodiscard]] std::size_t bytes() const override { return atlas_.bytes(); }

private:
    void copy_ground(int level, const relief::LandView& land, GridView<float> out) const;

    Atlas atlas_;
    Strata strata_;
    std::size_t cache_bytes_;
};

}  // namespace tafoni::terrain
