// Blends the DEM (the user's elevation grid) into the procedural terrain around it. Terrain is refined in
// *levels*, each with half the node spacing of the one before; blending applies to the DEM's own level and
// all coarser ones. The DEM's first node is at X = Z = 0. With `Outside::sea`, the DEM becomes an island.
#pragma once

#include <tafoni/asset/heightfield.h>
#include <tafoni/core/random.h>
#include <tafoni/terrain/params.h>

#include "terrain/lattice_levels.h"

#include <array>
#include <memory>

namespace tafoni::terrain {

/// Each level blends its new nodes towards an extrapolation of the DEM, over a band two of its own cells
/// wide. So the DEM's broad shape fades out over hundreds of kilometres and its finest bumps over two cells,
/// and no single distance shows as a border.
class DemBlender {
public:
    /// `params` must have a DEM.
    DemBlender(const TerrainParams& params, const LatticeLevels& lattice);

    /// The level whose nodes are the DEM's.
    [[nodiscard]] int dem_level() const { return dem_level_; }

    /// Copies `region` from the DEM and returns true, if the region lies wholly within the DEM.
    [[nodiscard]] bool copy_if_inside(int level, const Region& region, GridView<float> out) const;

    /// Blends the nodes that `level` adds towards the DEM. Nodes within the DEM take its heights exactly.
    void blend_new_nodes(int level, const Region& region, GridView<float> heights) const;

    /// With `Outside::sea`, lowers the land around the DEM to the sea floor.
    void submerge_outside(int level, const Region& region, GridView<float> heights) const;

    /// Blends every node, including those inherited from the coarser level, towards the DEM, and towards its
    /// coast with `Outside::sea`.
    void blend_all_nodes(int level, const Region& region, GridView<float> heights) const;

    /// The nodes of `level` that lie within the DEM, capped at about a billion each way.
    [[nodiscard]] Region extent(int level) const;
    /// The distance in metres from the DEM to a world position. 0 inside.
    [[nodiscard]] double distance(const glm::dvec2& position) const;
    /// With `Outside::sea`: the typical distance in metres from the DEM to the sea floor, and the floor's
    /// height.
    [[nodiscard]] double shelf_width() const { return shelf_cells_ * dem_->place.spacing; }
    [[nodiscard]] float sea_floor() const { return static_cast<float>(sea_floor_); }

private:
    /// Calls `visit(height, x, z, procedural_weight)` for each node in or near the DEM. `x` and `z` are in
    /// DEM cells. The weight rises from 0 at the DEM to 1 across the blend band.
    template <class Visit>
    void for_each_near(int level, const Region& region, GridView<float> heights, const Visit& visit) const;

    /// The distance from the DEM in its own cells, or 0 inside. Here and below, `x` and `z` are in DEM cells.
    [[nodiscard]] double cells_outside(std::int64_t x, std::int64_t z) const;
    /// Lowers `height` towards the sea floor, by the distance from the DEM.
    [[nodiscard]] float submerged_height(std::int64_t x, std::int64_t z, float height) const;
    /// The DEM's height, continued beyond its edges by warped reflection.
    [[nodiscard]] float extrapolated_height(std::int64_t x, std::int64_t z) const;

    std::shared_ptr<const Heightfield> dem_;
    int dem_level_;
    /// The range to which extrapolated heights are clamped.
    Range height_limits_;
    Outside outside_;
    /// The geometric mean of the DEM's width and height, in DEM cells.
    double size_cells_;
    Random coast_noise_;
    std::array<Random, 2> warp_noise_;
    double sea_floor_;        ///< A height in metres.
    double shelf_cells_;      ///< The typical width of the slope down to the sea floor, in DEM cells.
    double max_shelf_cells_;  ///< Its greatest width.
    /// A layout has no real land round it, and land as high as its peaks would dam its valleys. So the coarse
    /// levels are drained round a lowland of this height.
    std::optional<float> lowland_;
};

}  // namespace tafoni::terrain
