// The uplift map, which places plains, hills and mountain ranges by setting the minimum slope of hillsides.
// It is evaluated for each *level*: a grid of nodes with half the spacing of the one before.
#pragma once

#include "relief/pipeline.h"
#include "terrain/dem_blender.h"
#include "terrain/eroded/level_styles.h"
#include "terrain/lattice_noise.h"

namespace tafoni::terrain {

/// A DEM (the user's elevation grid) has its own relief and gets no uplift. The land next to it is made as
/// rugged as the DEM.
class Uplift {
public:
    /// `dem_blender` is null if there is no DEM.
    Uplift(const TerrainParams& params, const LatticeLevels& lattice, const DemBlender* dem_blender);

    /// The inputs of one level's erosion that vary by place: the minimum slopes, and where no lake may form.
    [[nodiscard]] relief::LocalConditions conditions(const relief::LevelStyle& style,
                                                     const Region& region) const;

private:
    /// The minimum slope for `style`, at the nodes of `level`.
    [[nodiscard]] relief::NodeField<float> steepness(const relief::LevelStyle& style, int level,
                                                     const Region& region) const;
    /// Blends `ruggedness`, from 0 for a plain to 1 for high mountains, towards the DEM's own near the DEM.
    /// `position` and the node spacing `cell` are in metres.
    [[nodiscard]] float blend_near_dem(float ruggedness, const glm::dvec2& position, double cell) const;

    LatticeNoise massifs_;  ///< Broad noise that is high in mountainous regions.
    LatticeNoise belts_;    ///< Noise whose zero line the mountain ranges follow.
    float threshold_;       ///< The value of `massif - |belt|` around which mountains begin.
    const DemBlender* dem_blender_;
    float dem_ruggedness_ = 0;
    /// The distance in metres over which the DEM's ruggedness fades out.
    double dem_influence_radius_ = 0;
};

}  // namespace tafoni::terrain
