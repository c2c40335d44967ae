// The `eroded` method: terrain with valleys, rivers and lakes. It is refined in *levels* of halving node
// spacing. Levels down to about a metre are *drained*: from every node, a path leads downhill to water.
#pragma once

#include "terrain/eroded/dunes.h"
#include "terrain/eroded/tile_cache.h"
#include "terrain/height_source.h"

namespace tafoni::terrain {

/// Drained levels come from the tile cache. Finer levels add plain midpoint displacement to the finest
/// drained level.
class ErodedHeightSource final : public HeightSource {
public:
    ErodedHeightSource(const TerrainParams& params, const LatticeLevels& lattice, std::size_t cache_bytes,
                       const Context& context);

    using HeightSource::heights;
    void heights(int level, const Region& region, GridView<float> out, Reuse reuse) const override;
    [[nodiscard]] int drained_level(int level) const override;
    [[nodiscard]] WaterGrids read_water(int level, const Region& region, Reuse reuse) const override;
    [[nodiscard]] std::vector<RiverSegment> rivers(int level, const Region& region,
                                                   Reuse reuse) const override;
    [[nodiscard]] Extent<int> preferred_block_size(const Context& context) const override;
    [[nodiscard]] int block_alignment() const override;
    void prepare(int level, const Region& region, const Context& context) const override;
    [[nodiscard]] Reuse reuse(double nodes) const override;
    [[nodiscard]] std::size_t bytes() const override { return cache_.bytes(); }

private:
    /// Like `heights`, but without the dunes.
    void bare_heights(int level, const Region& region, GridView<float> out, Reuse reuse) const;
    /// Lays the dunes over `heights`, and returns how far each node is sand.
    relief::NodeField<float> bury(int level, const Region& region, GridView<float> heights) const;
    [[nodiscard]] relief::LandGrid read_land(int level, const Region& region, Reuse reuse) const;
    /// Copies the land's heights to `out`, terracing them and carving the beds of rivers narrower than a
    /// cell.
    void copy_ground(int level, const relief::LandView& land, GridView<float> out) const;

    ErodedTileCache cache_;
    Dunes dunes_;
    std::size_t cache_bytes_;
    bool floods_sinks_;
};

}  // namespace tafoni::terrain
