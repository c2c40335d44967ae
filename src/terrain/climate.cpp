#include "terrain/climate.h"

#include "core/curve.h"
#include "terrain/wetting.h"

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

/// Slopes measured over long distances are gentler than the ground is. They are multiplied by this.
constexpr Curve hidden_steepness = {{{1, 0.9}, {32, 1}, {512, 1.7}, {8192, 5}}};
/// Fine bumps gather no water and shed no soil, so their curvature counts for less.
constexpr Curve felt_curvature = {{{1, 0.1}, {32, 0.8}}};

constexpr float bed_thickness = 14;
constexpr int bed_count = 256;

/// However narrow a river, a map shows it this strongly.
constexpr float faintest_stream = 0.45F;

}  // namespace

Climate::Climate(const TerrainParams& params, const Lattice& lattice)
    : sea_level_(static_cast<float>(params.sea_level)),
      temperature_(static_cast<float>(params.temperature)),
      rainfall_(static_cast<float>(params.rainfall)),
      warmth_(Random(params.seed).fork("warmth"), lattice, warmth_noise),
      wetness_(Random(params.seed).fork("wetness"), lattice, wetness_noise),
      patches_(Random(params.seed).fork("patches"), lattice, patch_noise),
      speckle_(Random(params.seed).fork("speckle"), lattice, speckle_noise) {
    const Random random = Random(params.seed).fork("beds");
    for (int bed = 0; bed < bed_count; ++bed) {
        const double shade = random.uniform(bed) + random.uniform(bed / 4, 1) - 1;
        beds_.push_back(
            static_cast<float>(shade * math::mix(0.15, 1.3, params.strata) + 0.75 * params.strata));
    }
}

float Climate::bedding(float altitude) const {
    const float place = std::abs(altitude) / bed_thickness;
    const auto bed = static_cast<unsigned>(place);
    return math::mix(beds_[bed % bed_count], beds_[(bed + 1) % bed_count], place - static_cast<float>(bed));
}

void Climate::read(const WindowSampler& sampler, const Block& block, const SiteReader& reader) const {
    const WetGround wet =
        read_wet_ground(sampler, {block.column - 1, block.row - 1, block.width + 2, block.height + 2});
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
    const double spacing = sampler.spacing();
    const auto per_metre = static_cast<float>(hidden_steepness(spacing) / (2 * spacing));
    const auto per_bend = static_cast<float>(felt_curvature(spacing)) * per_metre;

    std::vector<relief::Site> sites(block.width);
    std::vector<float> surface(block.width);
    for (int row = 0; row < block.height; ++row) {
        for (int column = 0; column < block.width; ++column) {
            const auto height = [&](int east, int south) {
                return wet.heights(column + 1 + east, row + 1 + south);
            };
            const Wetness& water = wet.water(column + 1, row + 1);
            const float altitude = height(0, 0) - sea_level_;
            const float eastward = (height(1, 0) - height(-1, 0)) * per_metre;
            const float southward = (height(0, 1) - height(0, -1)) * per_metre;
            const float lift = std::max(altitude, 0.0F);
            surface[column] = water.kind == relief::dry ? height(0, 0) : water.surface;
            sites[column] = {
                .altitude = altitude,
                .slope = std::sqrt(eastward * eastward + southward * southward),
                .shade = std::clamp(southward, -0.7F, 0.7F),
                .convexity =
                    (4 * height(0, 0) - height(1, 0) - height(-1, 0) - height(0, 1) - height(0, -1)) *
                    per_bend,
                .temperature = temperature_ + warmth(column, row) - lapse_rate * lift,
                .rainfall =
                    rainfall_ * std::max(1 + wetness(column, row), 0.0F) * (1 + orographic_gain * lift),
                .silt = math::smoothstep(0.2F, 0.03F, water.firmness),
                .patches = patches(column, row),
                .speckle = speckle(column, row),
                .bedding = bedding(altitude + 3 * patches(column, row)),
                .water = water.kind,
                .depth = surface[column] - height(0, 0),
                .stream = water.thread > 0 ? std::min(std::sqrt(water.thread) +
                                                          (water.kind == relief::dry ? 0 : faintest_stream),
                                                      1.0F)
                                           : 0};
        }
        reader(row, sites, surface);
    }
}

}  // namespace tafoni::terrain
