// All the tuned numbers of `classic` and `fractal` terrain. Each curve is a function of a level's spacing in
// metres.
#include "terrain/amplitudes.h"

#include "core/curve.h"
#include "core/math.h"
#include "relief/amplitude.h"

#include <cmath>

namespace tafoni::terrain {
namespace {

/// The range of level 0's heights, in metres. It leaves about a third of the world under a sea at height 0.
constexpr Range displaced_root_heights = {-550, 1050};

/// Levels with this spacing or less are detail, which `roughness` scales. Coarser levels shape the land.
constexpr double max_detail_spacing = 4096;

/// Classic offsets shrink by 2^-0.85 a level, a fractal dimension of 2.15.
constexpr double classic_exponent = 0.85;
constexpr double classic_offset_at_a_kilometre = 60;  ///< Metres, at a spacing of 1 km.
/// In metres. The cap keeps the coarsest levels to earthly heights.
constexpr double classic_max_offset = 800;
/// Over a DEM, the classic offset at the DEM's cell size is this fraction of the mean height difference
/// between neighbouring nodes.
constexpr double classic_offset_per_step = 0.45;

/// The offset of nearly flat ground, as a fraction of the spacing. It shapes coastlines and roughens plains.
constexpr Curve flat_offset_curve = {
    {{0.01, 0.04}, {1, 0.015}, {32, 0.006}, {2048, 0.004}, {16384, 0.005}, {131072, 0.004}}};
/// The offset per metre of rise. It falls off below the length of a hillside, as the roughness of real ground
/// does.
constexpr Curve slope_gain_curve = {
    {{0.25, 0.06}, {4, 0.09}, {32, 0.13}, {512, 0.24}, {4096, 0.2}, {32768, 0.1}}};

/// The offset per metre of height. It turns uplands into mountain ranges, with peaks a few kilometres apart.
constexpr Curve height_gain_curve = {
    {{256, 0}, {512, 0.06}, {1024, 0.2}, {2048, 0.42}, {4096, 0.55}, {16384, 0.5}, {65536, 0.2}}};
constexpr Range mountain_heights = {120, 1500};  ///< Metres. `height_gain_curve` acts on this range.

/// The mean absolute height difference between neighbouring nodes.
double mean_height_step(const Grid<float>& heights) {
    double sum = 0;
    for (int z = 1; z < heights.height(); ++z) {
        for (int x = 1; x < heights.width(); ++x) {
            sum += std::abs(heights(x, z) - heights(x - 1, z)) + std::abs(heights(x, z) - heights(x, z - 1));
        }
    }
    return sum / (2.0 * (heights.width() - 1) * (heights.height() - 1));
}

}  // namespace

std::vector<relief::Amplitude> level_amplitudes(const TerrainParams& params, const LatticeLevels& lattice) {
    const Heightfield* dem = params.elevation.value.get();
    const bool classic = params.method == TerrainMethod::classic;
    const double dem_offset = dem && classic ? classic_offset_per_step * mean_height_step(dem->heights) : 0;

    const double scale = landform_scale(params);
    std::vector<relief::Amplitude> amplitudes;
    for (int level = 0; level <= lattice.finest_level(); ++level) {
        // Fractal ground is alike at every size, so it is simply made larger and then shrunk.
        const double spacing = lattice.spacing(level) / scale;
        // Below the DEM's cell size, the DEM's slopes alone set the roughness, and altitude does not.
        const bool finer_than_dem = dem && spacing < dem->place.spacing;
        const double detail = finer_than_dem || spacing <= max_detail_spacing ? params.roughness : 1;
        const double relief = finer_than_dem ? 1 : params.relief * scale;
        if (classic) {
            const double offset =
                finer_than_dem
                    ? dem_offset * math::pow(spacing / dem->place.spacing, classic_exponent)
                    : std::min(classic_offset_at_a_kilometre * math::pow(spacing / 1000, classic_exponent),
                               classic_max_offset);
            amplitudes.push_back({.everywhere = static_cast<float>(detail * relief * offset)});
            continue;
        }
        amplitudes.push_back(relief::fractal_amplitude(
            spacing * scale, {.flat_offset = detail * relief * flat_offset_curve(spacing) * spacing,
                              .slope_gain = detail * slope_gain_curve(spacing),
                              .height_gain = finer_than_dem ? 0 : detail * height_gain_curve(spacing),
                              .mountain_heights = mountain_heights,
                              .height_scale = relief}));
    }
    return amplitudes;
}

float root_height(const TerrainParams& params, double uniform) {
    return static_cast<float>(landform_scale(params) * params.relief *
                              math::mix(displaced_root_heights.low, displaced_root_heights.high, uniform));
}

}  // namespace tafoni::terrain
