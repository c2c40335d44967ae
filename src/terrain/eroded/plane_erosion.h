// Generates the eroded *land* (heights, water and flow directions) of the endless plane. Level 0 is the
// coarsest grid of nodes, and each finer level is refined from its parent at half the spacing.
#pragma once

#include "relief/land_grid.h"
#include "terrain/dem_blender.h"
#include "terrain/eroded/level_styles.h"
#include "terrain/eroded/strata.h"
#include "terrain/eroded/uplift.h"

#include <optional>

namespace tafoni::terrain {

/// Whether the flow down the hillslopes is wanted, or only found if it changes heights.
enum class Routing { whole, as_heights_need };

/// A pure generator that stores no land. It knows a DEM (the user's elevation grid) only by its outline and
/// ruggedness. `DemPatches` inserts the DEM's heights.
class PlaneErosion {
public:
    PlaneErosion(const TerrainParams& params, const LatticeLevels& lattice);
    PlaneErosion(const PlaneErosion&) = delete;
    PlaneErosion& operator=(const PlaneErosion&) = delete;

    [[nodiscard]] const LevelStyles& styles() const { return styles_; }
    [[nodiscard]] const Strata& strata() const { return strata_; }
    /// Null if there is no DEM.
    [[nodiscard]] const DemBlender* dem_blender() const { return dem_blender_ ? &*dem_blender_ : nullptr; }
    /// Whether the DEM is an island (`Outside::sea`), and the level so coarse that it holds only that island
    /// and open sea.
    [[nodiscard]] bool is_open_sea(int level) const;

    /// The nodes of the parent level that `refined` needs.
    [[nodiscard]] Region parents_of(int level, const Region& region) const;

    /// `root` generates level 0, and `refined` any other. Both return `region` surrounded by an *apron*:
    /// extra nodes that the computation needs, whose own values are not valid.
    [[nodiscard]] relief::LandGrid root(const Region& region) const;
    [[nodiscard]] relief::LandGrid refined(int level, const Region& region, const relief::LandGrid& parent,
                                           Routing routing) const;

private:
    LevelStyles styles_;
    std::optional<DemBlender> dem_blender_;
    Outside outside_;  ///< What lies beyond the DEM: more land, or sea.
    Uplift uplift_;
    Strata strata_;
};

}  // namespace tafoni::terrain
