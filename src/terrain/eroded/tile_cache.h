// Generates eroded *land* (heights, water and flow directions) on demand, and caches it in square tiles.
//
// Level 0 is the coarsest grid of nodes, and each level halves the spacing. Eroding a region needs an *apron*
// of extra nodes around it. Near a DEM (the user's elevation grid), a precomputed *patch* replaces the
// procedural land.
#pragma once

#include "core/cache.h"
#include "terrain/eroded/dem_patches.h"
#include "terrain/eroded/plane_erosion.h"
#include "terrain/height_source.h"

#include <functional>
#include <optional>
#include <tuple>

namespace tafoni::terrain {

/// Each level is refined from the next coarser level, which is read through the same cache. Caching changes
/// no value.
class ErodedTileCache {
public:
    using Reader = std::function<void(const relief::LandView& land)>;

    ErodedTileCache(const TerrainParams& params, const LatticeLevels& lattice, std::size_t cache_bytes,
                    const Context& context);

    [[nodiscard]] const LevelStyles& styles() const { return erosion_.styles(); }

    [[nodiscard]] const Strata& strata() const { return erosion_.strata(); }

    /// The nodes of `level` whose heights are a DEM's own.
    [[nodiscard]] Region dem_nodes(int level) const {
        const DemBlender* dem = erosion_.dem_blender();
        return dem && level <= dem->dem_level() ? dem->extent(level) : Region{};
    }

    /// The bytes currently held by the cache and the DEM's patches.
    [[nodiscard]] std::size_t bytes() const {
        return tiles_.bytes() + (dem_patches_ ? dem_patches_->bytes() : 0);
    }

    /// Passes the region to `reader` in parts. Where parts overlap, the later part is the correct one.
    void read(int level, const Region& region, Reuse reuse, const Reader& reader) const;
    /// Like `read`, but faster, since only the heights, the water and the rivers need be valid.
    void read_heights(int level, const Region& region, Reuse reuse, const Reader& reader) const;

    /// Generates and caches the coarser levels that a large region will be refined from, in parallel jobs
    /// about `side` nodes wide. Without this, each thread would generate a small piece of every coarser
    /// level, and spend most of its time on aprons.
    void prepare_parents(int level, const Region& region, int side, const Context& context) const;

private:
    /// The level, and the X and Z of the tile's first node.
    using LandTileKey = std::tuple<int, std::int64_t, std::int64_t>;

    /// Like `read`, but gives the land from which finer levels are refined. That differs only near a DEM,
    /// whose heights `read` restores exactly.
    void read_tiles(int level, const Region& region, Reuse reuse, const Reader& reader) const;
    /// Refines `region` from its parent level, ignoring this level's DEM patch. The result includes an apron.
    [[nodiscard]] relief::LandGrid procedural_land(int level, const Region& region,
                                                   Routing routing = Routing::whole) const;
    [[nodiscard]] const relief::CachedLand* patch(int level) const {
        return dem_patches_ ? dem_patches_->patch(level) : nullptr;
    }

    PlaneErosion erosion_;
    std::optional<DemPatches> dem_patches_;
    std::size_t cache_bytes_;
    mutable Cache<LandTileKey, relief::CachedLand> tiles_;
};

}  // namespace tafoni::terrain
