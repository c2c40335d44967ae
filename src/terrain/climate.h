// The temperature and rainfall of a terrain, from which its biomes and colours follow.
#pragma once

#include "relief/biome_sampler.h"
#include "terrain/lattice_noise.h"
#include "terrain/sampler.h"

namespace tafoni::terrain {

/// Supplies a terrain's climate. A landing site (a terrain that maps part of a planet) supplies its planet's.
class ClimateSource {
public:
    virtual ~ClimateSource() = default;

    /// The climate at each sample of `block`, a rectangle of the sampler's grid, given the ground `heights`
    /// there.
    [[nodiscard]] virtual Grid<relief::LocalClimate> read(const WindowSampler& sampler, const Block& block,
                                                          GridView<const float> heights) const = 0;
    /// The climate that stands for the whole terrain.
    [[nodiscard]] virtual relief::LocalClimate typical() const = 0;
};

/// The climate of the endless plane: uniform, apart from noise and the effect of altitude.
class NoiseClimate final : public ClimateSource {
public:
    NoiseClimate(const TerrainParams& params, const LatticeLevels& lattice);

    [[nodiscard]] Grid<relief::LocalClimate> read(const WindowSampler& sampler, const Block& block,
                                                  GridView<const float> heights) const override;
    [[nodiscard]] relief::LocalClimate typical() const override;

private:
    float sea_level_;    ///< Metres.
    float temperature_;  ///< The yearly mean at sea level, in degrees Celsius.
    float rainfall_;     ///< Millimetres a year.
    /// Shrunken mountains keep their tree line and their snow, so each metre counts as this many.
    float altitude_gain_;
    float typical_altitude_;  ///< Metres above the sea.
    LatticeNoise temperature_noise_;
    LatticeNoise rainfall_noise_;
    LatticeNoise patches_;  ///< Broad noise that breaks up the borders of biomes.
    LatticeNoise speckle_;  ///< Fine noise, for the same purpose.
};

}  // namespace tafoni::terrain
