// Inserts the DEM (the user's elevation grid) into the endless eroded terrain, which is refined in *levels*
// of halving node spacing. At each level from 0 down to the DEM's own, a *patch* (a rectangle of nodes a
// little larger than the DEM) is blended towards the DEM and *drained* again: each depression is breached or
// flooded. So procedural rivers find their way round the DEM or through its valleys while cells are large,
// and finer levels have little left to repair.
//
// *Land* is the heights, water and flow directions of a level's nodes. A *plan* gives each node a new height,
// and the floor to which breaching may cut it.
#pragma once

#include "relief/redrain.h"
#include "terrain/eroded/dem_exact_nodes.h"
#include "terrain/eroded/plane_erosion.h"

#include <functional>
#include <optional>
#include <vector>

namespace tafoni::terrain {

class DemPatches {
public:
    /// Generates a region of procedural land, refined from the patches of the coarser levels.
    using LandGenerator = std::function<relief::LandGrid(int level, const Region& region)>;

    DemPatches(const TerrainParams& params, const LatticeLevels& lattice, const PlaneErosion& erosion);

    /// The peak memory of `build`, in bytes.
    [[nodiscard]] static double bytes_for(std::size_t dem_nodes);
    /// The memory that the finished patches hold.
    [[nodiscard]] std::size_t bytes() const;

    /// Builds the patches, coarsest first. `procedural_land` may read the patches built so far.
    void build(const LandGenerator& procedural_land, const Context& context);

    /// The patch from which finer levels are refined, or null if the level has none. The DEM's nodes are
    /// pinned (their heights fixed) only in the finest patch, the *base*. In coarser patches they give way to
    /// rivers that pass between them.
    [[nodiscard]] const relief::CachedLand* patch(int level) const;

    /// The patch that users see: like `patch`, but with the DEM's nodes exact, and ponds where they dam a
    /// river. Passes its part within `region` to `reader`, in pieces of which the later is the correct one.
    void read_output_patch(int level, const Region& region,
                           const std::function<void(const relief::LandView&)>& reader) const;

private:
    void build_patch(int level, const LandGenerator& procedural_land, const Context& context);
    /// The procedural land over the level's patch. Nodes within the DEM may hold placeholder values.
    [[nodiscard]] relief::LandGrid initial_land(int level, const LandGenerator& procedural_land,
                                                const Context& context) const;
    /// Plans the heights of a patch no finer than the DEM.
    [[nodiscard]] relief::HeightEdit plan_blended_heights(int level, relief::LandGrid& land,
                                                          const Context& context) const;
    void lower_outlets(int level, relief::HeightEdit& plan, relief::LandGrid& land,
                       const Context& context) const;
    /// Plans the heights of the patch one level finer than the DEM.
    [[nodiscard]] relief::HeightEdit plan_upsampled_heights(relief::LandGrid& land,
                                                            const Context& context) const;
    /// Lets the base patch be breached through the DEM's own nodes.
    void allow_breaching(relief::HeightEdit& plan, relief::LandGrid& land, const Context& context) const;
    /// Copies the base patch's heights and lakes into a coarser patch, and drains it again.
    [[nodiscard]] relief::CachedLand build_output_patch(int level, const Context& context) const;
    /// Limits the firmness (the multiplier on finer detail) of the land near a smooth DEM, so that the border
    /// does not show.
    void match_roughness(int level, relief::LandGrid& land, const Context& context) const;
    void pin_dem_nodes(int level, relief::LandGrid& land, const Context& context) const;
    /// Lets finer levels move the DEM's nodes that a river runs through. Pinned, they would hold it to a
    /// thread of no depth, straight from node to node.
    void unpin_rivers(relief::CachedLand& base, const Context& context) const;

    /// The terrain's parameters with the method set to `fractal`. When the DEM is an island, that method
    /// supplies the coarsest levels, which hold only the island and open sea.
    TerrainParams fractal_params_;
    LatticeLevels lattice_;
    const PlaneErosion& erosion_;
    const DemBlender& dem_blender_;
    const Grid<float>& dem_;
    /// The multiplier on detail at each DEM node. It is held only until the DEM has been upsampled.
    Grid<float> roughness_;
    float mean_roughness_ = 0;
    /// The finest level with a patch: the DEM's own, or the next finer.
    int base_level_;
    bool floods_sinks_;
    /// Whether the base patch is breached at the DEM's own level, which has no nodes but the DEM's to cut.
    bool cuts_dem_nodes_;
    std::optional<DammedWater> dammed_water_;
    std::vector<relief::CachedLand> patches_;         ///< By level.
    std::vector<relief::CachedLand> output_patches_;  ///< By level, without the base.
};

}  // namespace tafoni::terrain
