#pragma once

#include "relief/pipeline.h"
#include "terrain/eroded/style.h"
#include "terrain/noise_field.h"
#include "terrain/surroundings.h"

namespace tafoni::terrain {

/// Where the plains, hills and mountain ranges are. The user's grid has its own relief and gets none, and the
/// land next to it is as rugged as the grid.
class Uplift {
public:
    /// `surroundings` is null if there is no grid.
    Uplift(const TerrainParams& params, const Lattice& lattice, const Surroundings* surroundings);

    [[nodiscard]] relief::Conditions conditions(const relief::LevelStyle& style, const Region& region) const;

private:
    [[nodiscard]] relief::Field<float> steepness(const relief::LevelStyle& style, int level,
                                                 const Region& region) const;
    [[nodiscard]] float beside_grid(float vigour, const glm::dvec2& place, double cell) const;

    NoiseField massifs_;
    NoiseField belts_;
    float threshold_;
    const Surroundings* surroundings_;
    float grid_vigour_ = 0;
    /// How far from the grid the land is still like it.
    double grid_reach_ = 0;
};

}  // namespace tafoni::terrain
