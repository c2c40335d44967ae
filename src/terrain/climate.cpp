#include "terrain/climate.h"

#include "core/curve.h"

#include <cassert>
#include <cmath>

namespace tafoni::terrain {
namespace {

/// Noise amplitudes, by the spacing of the level that adds them. Temperature is in degrees and rainfall is a
/// fraction of the mean. Patches and speckle, which break up biome borders, have no unit.
constexpr Curve temperature_amplitudes = {{{2048, 0}, {16384, 0.4}, {262144, 2.2}}};
constexpr Curve rainfall_amplitudes = {{{1024, 0}, {8192, 0.06}, {262144, 0.15}}};
constexpr Curve patch_amplitudes = {{{16, 0}, {64, 0.25}, {512, 0.5}, {4096, 0.3}, {32768, 0}}};
constexpr Curve speckle_amplitudes = {{{0.02, 0.3}, {1, 0.4}, {8, 0.55}, {64, 0.4}, {512, 0}}};

/// Per metre of altitude: the degrees lost, and the fraction of rainfall gained.
constexpr float lapse_rate = 0.0065F;
constexpr float orographic_gain = 0.00018F;

/// The height above the sea of a DEM's middle, or roughly that of generated land's valleys.
double typical_altitude_of(const TerrainParams& params) {
    if (!params.elevation.value) return 1000 * params.mountains * params.relief;
    const Grid<float>& dem = params.elevation.value->heights;
    return std::max(dem(dem.width() / 2, dem.height() / 2) - params.sea_level, 0.0);
}

}  // namespace

NoiseClimate::NoiseClimate(const TerrainParams& params, const LatticeLevels& lattice)
    : sea_level_(static_cast<float>(params.sea_level)),
      temperature_(static_cast<float>(params.temperature)),
      rainfall_(static_cast<float>(params.rainfall)),
      altitude_gain_(static_cast<float>(1 / landform_scale(params))),
      typical_altitude_(static_cast<float>(typical_altitude_of(params))),
      temperature_noise_(Random(params.seed).fork("warmth"), lattice, temperature_amplitudes,
                         landform_scale(params)),
      rainfall_noise_(Random(params.seed).fork("wetness"), lattice, rainfall_amplitudes,
                      landform_scale(params)),
      patches_(Random(params.seed).fork("patches"), lattice, patch_amplitudes),
      speckle_(Random(params.seed).fork("speckle"), lattice, speckle_amplitudes) {}

Grid<relief::LocalClimate> NoiseClimate::read(const WindowSampler& sampler, const Block& block,
                                              GridView<const float> heights) const {
    assert(heights.width == block.width && heights.height == block.height);
    const auto noise = [&](const LatticeNoise& field) {
        Grid<float> values(block.width, block.height);
        sampler.resample(
            block.column, block.row, values.view(),
            [&](const Region& nodes, GridView<float> out) { field.read(sampler.level(), nodes, out); });
        return values;
    };
    const Grid<float> temperature_offset = noise(temperature_noise_);
    const Grid<float> rainfall_offset = noise(rainfall_noise_);
    const Grid<float> patches = noise(patches_);
    const Grid<float> speckle = noise(speckle_);
    Grid<relief::LocalClimate> climates(block.width, block.height);
    for (int row = 0; row < block.height; ++row) {
        for (int column = 0; column < block.width; ++column) {
            const float altitude = std::max(heights(column, row) - sea_level_, 0.0F) * altitude_gain_;
            climates(column, row) = {
                .temperature = temperature_ + temperature_offset(column, row) - lapse_rate * altitude,
                .rainfall = rainfall_ * std::max(1 + rainfall_offset(column, row), 0.0F) *
                            (1 + orographic_gain * altitude),
                .patches = patches(column, row),
                .speckle = speckle(column, row)};
        }
    }
    return climates;
}

relief::LocalClimate NoiseClimate::typical() const {
    return {.temperature = temperature_ - lapse_rate * typical_altitude_,
            .rainfall = rainfall_ * (1 + orographic_gain * typical_altitude_)};
}

}  // namespace tafoni::terrain
