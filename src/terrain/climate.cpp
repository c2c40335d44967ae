#include "terrain/climate.h"

#include "core/curve.h"

#include <cmath>

namespace tafoni::terrain {
namespace {

/// Offsets by the spacing of the level that adds them: degrees, shares of the rainfall, and two plain noises.
constexpr Curve warmth_noise = {{{2048, 0}, {16384, 0.4}, {262144, 2.2}}};
constexpr Curve wetness_noise = {{{1024, 0}, {8192, 0.06}, {262144, 0.15}}};
constexpr Curve patch_noise = {{{16, 0}, {64, 0.25}, {512, 0.5}, {4096, 0.3}, {32768, 0}}};
constexpr Curve speckle_noise = {{{0.02, 0.3}, {1, 0.4}, {8, 0.55}, {64, 0.4}, {512, 0}}};

/// Degrees lost for each metre of height, and the share of rain gained.
constexpr float lapse_rate = 0.0065F;
constexpr float orographic_gain = 0.00018F;

}  // namespace

PlaneClimate::PlaneClimate(const TerrainParams& params, const Lattice& lattice)
    : sea_level_(static_cast<float>(params.sea_level)),
      temperature_(static_cast<float>(params.temperature)),
      rainfall_(static_cast<float>(params.rainfall)),
      warmth_(Random(params.seed).fork("warmth"), lattice, warmth_noise),
      wetness_(Random(params.seed).fork("wetness"), lattice, wetness_noise),
      patches_(Random(params.seed).fork("patches"), lattice, patch_noise),
      speckle_(Random(params.seed).fork("speckle"), lattice, speckle_noise) {}

Grid<relief::Setting> PlaneClimate::read(const WindowSampler& sampler, const Block& block,
                                         GridView<const float> heights) const {
    const auto noise = [&](const NoiseField& field) {
        Grid<float> values(block.width, block.height);
        sampler.resample(
            block.column, block.row, values.view(),
            [&](const Region& nodes, GridView<float> out) { field.read(sampler.level(), nodes, out); });
        return values;
    };
    const Grid<float> warmth = noise(warmth_);
    const Grid<float> wetness = noise(wetness_);
    const Grid<float> patches = noise(patches_);
    const Grid<float> speckle = noise(speckle_);
    Grid<relief::Setting> settings(block.width, block.height);
    for (int row = 0; row < block.height; ++row) {
        for (int column = 0; column < block.width; ++column) {
            const float lift = std::max(heights(column, row) - sea_level_, 0.0F);
            settings(column, row) = {.temperature = temperature_ + warmth(column, row) - lapse_rate * lift,
                                     .rainfall = rainfall_ * std::max(1 + wetness(column, row), 0.0F) *
                                                 (1 + orographic_gain * lift),
                                     .patches = patches(column, row),
                                     .speckle = speckle(column, row)};
        }
    }
    return settings;
}

}  // namespace tafoni::terrain
