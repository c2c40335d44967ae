#include "terrain/eroded/dunes.h"

#include "core/math.h"
#include "relief/magnify.h"
#include "relief/white_noise.h"
#include "terrain/has_dunes.h"

#include <algorithm>
#include <cmath>

namespace tafoni::terrain {
namespace {

using relief::LandGrid;
using relief::NodeField;

/// The spacing in metres of the level whose ground the sand lies on.
constexpr float sand_bed_spacing = 128;
/// Sand starts to cover ground at the first of these slopes, and covers all of it at the second.
constexpr float steepest_sand_bed = 0.25F;
constexpr float covered_sand_bed = 0.1F;
/// Sand thins out within this many nodes of that level from water.
constexpr int sand_clearance = 3;
/// The slope of a slip face: 32 degrees.
constexpr float sand_repose = 0.62F;
/// How far crests swing up and down the wind, in wavelengths: at each lobe, and over several.
constexpr float lobe_lag = 0.2F;
constexpr float sweep_lag = 0.55F;

/// From 0 to 1: how far sand covers each node of `region`, which `land` holds with `sand_clearance` to spare.
NodeField<float> sand_cover(const LandGrid& land, const Region& region, float min_river_area) {
    NodeField<float> cover(region);
    for_each_node(region, [&](std::int64_t x, std::int64_t z) {
        const float height = land.ground[land.region.index(x, z)];
        float differences = 0;
        float dryness = 1;
        for_each_node(Region{0, 0, 1, 1}.grown(sand_clearance), [&](std::int64_t east, std::int64_t south) {
            const int other = land.region.index(x + east, z + south);
            if (land.water[other] != relief::dry || land.area[other] >= min_river_area)
                dryness = std::min(
                    dryness, math::smoothstep(1.4F, sand_clearance + 1.0F,
                                              std::sqrt(static_cast<float>(east * east + south * south))));
            differences += std::abs(land.ground[other] - height);
        });
        // On an even slope, the differences add up to about 80 cells' rise.
        const float slope = differences / (80 * sand_bed_spacing);
        cover[region.index(x, z)] = dryness * math::smoothstep(steepest_sand_bed, covered_sand_bed, slope);
    });
    return cover;
}

/// The height of a ridge, from 0 to 1. `along` runs from 0 at its windward foot, past `brink`, to 1 at the
/// foot of its slip face.
float dune_profile(float along, float brink) {
    const float t = along / brink;
    return along < brink ? t * t * (2.3F - 1.3F * t) : (1 - along) / (1 - brink);
}

}  // namespace

/// Parallel ridges. Lengths are in metres.
struct Dunes::Train {
    int wavelength;
    float height;
    double veer;  ///< Degrees from the wind.
    /// The spacing of the noise that raises and lowers the crests.
    double lobe_spacing;
};

struct Dunes::Surface {
    NodeField<float> height;
    /// 1 on windward slopes, falling to 0 at brinks and on slip faces.
    NodeField<float> exposure;
};

Dunes::Dunes(const TerrainParams& params, const LatticeLevels& lattice,
             std::span<const relief::LevelStyle> drained)
    : random_(Random(params.seed).fork("dunes")),
      lattice_(lattice),
      base_level_(lattice.level_for(sand_bed_spacing)),
      min_river_area_(drained.front().level.rivers.min_area),
      height_scale_(has_dunes(params) ? static_cast<float>(params.dunes) : 0),
      wind_(params.wind_direction) {}

NodeField<float> Dunes::noise(int level, const Region& region, const Train& train, std::string_view label,
                              double lobes) const {
    const int octaves = level - lattice_.level_for(lobes * train.lobe_spacing);
    return octaves < 0 ? NodeField<float>(region, 0)
                       : relief::smooth_noise(random_.fork(label, train.wavelength), octaves, region);
}

NodeField<float> Dunes::lags(int level, const Region& region, const Train& train) const {
    NodeField<float> lags = noise(level, region, train, "lobes", 1);
    const NodeField<float> sweep = noise(level, region, train, "sweep", 4);
    for (int node = 0; node < lags.size(); ++node)
        lags[node] = lobe_lag * lags[node] + sweep_lag * sweep[node];
    return lags;
}

/// The lags' differences are taken on a coarse level, since at fine ones they would show its grid.
NodeField<float> Dunes::crowding(int level, const Region& region, const Train& train,
                                 const glm::vec2& downwind) const {
    const int coarse = std::min(level, lattice_.level_for(train.lobe_spacing / 2));
    const auto per_difference = static_cast<float>(train.wavelength / (2 * lattice_.spacing(coarse)));
    const auto read = [&](const Region& nodes) {
        const NodeField<float> lag = lags(coarse, nodes.grown(1), train);
        const int south = lag.region().width;
        NodeField<float> crowding(nodes);
        for_each_node(nodes, [&](std::int64_t x, std::int64_t z) {
            const int i = lag.region().index(x, z);
            const glm::vec2 gradient =
                downwind +
                glm::vec2(lag[i + 1] - lag[i - 1], lag[i + south] - lag[i - south]) * per_difference;
            crowding[nodes.index(x, z)] = std::sqrt(gradient.x * gradient.x + gradient.y * gradient.y + 0.1F);
        });
        return crowding;
    };
    return relief::magnified(relief::Interpolation::four_point, read, level - coarse, region);
}

void Dunes::add_train(int level, const Train& train, const NodeField<float>& cover, Surface& surface) const {
    const double waves_per_cell = lattice_.spacing(level) / train.wavelength;
    if (waves_per_cell > 1.0 / 3) return;
    const Region& region = cover.region();
    const double angle = math::radians(wind_ + train.veer);
    const glm::dvec2 downwind = {-math::sin(angle), math::cos(angle)};
    const NodeField<float> lobes = noise(level, region, train, "lobes", 1);
    const NodeField<float> presence = noise(level, region, train, "presence", 4);
    const NodeField<float> lag = lags(level, region, train);
    const NodeField<float> ridges_per_wavelength = crowding(level, region, train, downwind);
    for_each_node(region, [&](std::int64_t x, std::int64_t z) {
        const int node = region.index(x, z);
        const double phase =
            (static_cast<double>(x) * downwind.x + static_cast<double>(z) * downwind.y) * waves_per_cell +
            lag[node];
        const auto along = static_cast<float>(phase - std::floor(phase));
        const float crest = height_scale_ * train.height *
                            std::max(0.7F + 0.25F * lobes[node] + 0.4F * presence[node], 0.05F) *
                            math::smoothstep(0.0F, 1.0F, cover[node]);
        const float slip_face =
            crest * ridges_per_wavelength[node] / (sand_repose * static_cast<float>(train.wavelength));
        const float brink = 1 - std::clamp(slip_face, 1e-3F, 0.6F);
        const float height = crest * dune_profile(along, brink);
        if (height <= surface.height[node]) return;
        const float exposure =
            math::smoothstep(brink, 0.75F * brink, along) + math::smoothstep(0.97F, 1.0F, along);
        // Exposure changes over the first 5 m of height, or small dunes would end in a step.
        surface.exposure[node] =
            math::mix(surface.exposure[node], exposure, std::min((height - surface.height[node]) / 5, 1.0F));
        surface.height[node] = height;
    });
}

NodeField<float> Dunes::bury(int level, const Region& region, const LandReader& read_land,
                             GridView<float> heights) const {
    // Two trains of each size cross at a small angle, so that ridges fork and end.
    constexpr Train large_trains[] = {{270, 33, -12, 128}, {350, 37, 14, 128}};
    constexpr Train small_trains[] = {{37, 2.9F, -24, 16}, {66, 5, 20, 32}};
    const auto from_base = [&](const auto& read) {
        return relief::magnified(relief::Interpolation::four_point, read, level - base_level_, region);
    };
    const NodeField<float> bed =
        from_base([&](const Region& nodes) { return read_land(nodes).ground.clone(); });
    const NodeField<float> cover = from_base([&](const Region& nodes) {
        return sand_cover(read_land(nodes.grown(sand_clearance)), nodes, min_river_area_);
    });
    Surface large = {{region, 0}, {region, 1}};
    Surface small = {{region, 0}, {region, 1}};
    for (const Train& train : large_trains) add_train(level, train, cover, large);
    for (const Train& train : small_trains) add_train(level, train, cover, small);
    NodeField<float> sand(region);
    for (int row = 0, node = 0; row < region.height; ++row) {
        for (float& height : heights.row(row)) {
            sand[node] = math::smoothstep(0.05F, 0.5F, cover[node]);
            height =
                math::mix(height, bed[node] + large.height[node] + large.exposure[node] * small.height[node],
                          sand[node]);
            ++node;
        }
    }
    return sand;
}

}  // namespace tafoni::terrain
