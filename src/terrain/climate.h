#pragma once

#include "relief/biomes.h"
#include "terrain/noise_field.h"
#include "terrain/sampler.h"

#include <functional>

namespace tafoni::terrain {

/// Warmth and rain over the endless plane, and the noise that ruffles the borders of its biomes.
class Climate {
public:
    using SiteReader =
        std::function<void(int row, std::span<const relief::Site> sites, std::span<const float> surface)>;

    Climate(const TerrainParams& params, const Lattice& lattice);

    /// Hands `reader` each row of `block`, with the height of its ground or water.
    void read(const WindowSampler& sampler, const Block& block, const SiteReader& reader) const;

private:
    [[nodiscard]] float bedding(float altitude) const;

    float sea_level_;
    float temperature_;
    float rainfall_;
    NoiseField warmth_;
    NoiseField wetness_;
    NoiseField patches_;
    NoiseField speckle_;
    /// The shade of each bed of rock, repeating upwards.
    std::vector<float> beds_;
};

}  // namespace tafoni::terrain
