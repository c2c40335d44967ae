#pragma once

#include "relief/sites.h"
#include "terrain/noise_field.h"
#include "terrain/sampler.h"

namespace tafoni::terrain {

/// Warmth and rain over a landscape.
class Climate {
public:
    virtual ~Climate() = default;

    /// At each sample of `block`, whose ground lies at `heights`.
    [[nodiscard]] virtual Grid<relief::Setting> read(const WindowSampler& sampler, const Block& block,
                                                     GridView<const float> heights) const = 0;
};

/// That of the endless plane: the same everywhere, but for noise and altitude.
class PlaneClimate final : public Climate {
public:
    PlaneClimate(const TerrainParams& params, const Lattice& lattice);

    [[nodiscard]] Grid<relief::Setting> read(const WindowSampler& sampler, const Block& block,
                                             GridView<const float> heights) const override;

private:
    float sea_level_;
    float temperature_;
    float rainfall_;
    NoiseField warmth_;
    NoiseField wetness_;
    NoiseField patches_;
    NoiseField speckle_;
};

}  // namespace tafoni::terrain
