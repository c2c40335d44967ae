// The character of `classic` and `fractal` ground: all of their tuned numbers are here.
#include "terrain/amplitudes.h"

#include "core/curve.h"
#include "core/math.h"

#include <cmath>

namespace tafoni::terrain {
namespace {

/// Level 0 leaves about a third of the world under a sea at height 0.
constexpr Range root_heights = {-550, 1050};

/// Levels this fine are detail, which `roughness` scales. Coarser ones are the shape of the land.
constexpr double coarsest_detail = 4096;

/// Classic offsets shrink by 2^-0.85 a level, a fractal dimension of 2.15.
constexpr double classic_exponent = 0.85;
constexpr double classic_offset_at_a_kilometre = 60;
/// Keeps the coarsest levels to earthly heights.
constexpr double classic_largest_offset = 800;
/// With an input, classic offsets at its own cell size are this share of its mean step between nodes.
constexpr double classic_share_of_step = 0.45;

/// The offset even of level ground, as a share of the spacing. It draws coasts and ruffles plains.
constexpr Curve plain_slope = {
    {{0.01, 0.04}, {1, 0.015}, {32, 0.006}, {2048, 0.004}, {16384, 0.005}, {131072, 0.004}}};
/// Offsets that follow the slope keep plains smooth and make mountains rugged. They ease off below the length
/// of a hillside, as real ground does.
constexpr Curve share_of_rise = {
    {{0.25, 0.06}, {4, 0.09}, {32, 0.13}, {512, 0.24}, {4096, 0.2}, {32768, 0.1}}};
/// Slopes steeper than this get no rougher.
constexpr double steepest_slope = 0.8;

/// Offsets that follow the height turn uplands into mountain ranges, with peaks a few kilometres apart.
constexpr Curve share_of_height = {
    {{256, 0}, {512, 0.06}, {1024, 0.2}, {2048, 0.42}, {4096, 0.55}, {16384, 0.5}, {65536, 0.2}}};
constexpr Range mountain_heights = {120, 1500};

double mean_step(const Grid<float>& heights) {
    double sum = 0;
    for (int z = 1; z < heights.height(); ++z) {
        for (int x = 1; x < heights.width(); ++x) {
            sum += std::abs(heights(x, z) - heights(x - 1, z)) + std::abs(heights(x, z) - heights(x, z - 1));
        }
    }
    return sum / (2.0 * (heights.width() - 1) * (heights.height() - 1));
}

}  // namespace

std::vector<relief::Amplitude> level_amplitudes(const TerrainParams& params, const Lattice& lattice) {
    const Heightfield* input = params.elevation.value.get();
    const bool classic = params.method == TerrainMethod::classic;
    const double input_offset = input && classic ? classic_share_of_step * mean_step(input->heights) : 0;

    std::vector<relief::Amplitude> amplitudes;
    for (int level = 0; level <= lattice.finest_level(); ++level) {
        const double spacing = lattice.spacing(level);
        // Between the user's nodes only the input says how rugged the land is, whatever its altitude.
        const bool within_input = input && spacing < input->place.spacing;
        const double detail = within_input || spacing <= coarsest_detail ? params.roughness : 1;
        const double relief = within_input ? 1 : params.relief;
        if (classic) {
            const double offset =
                within_input
                    ? input_offset * math::pow(spacing / input->place.spacing, classic_exponent)
                    : std::min(classic_offset_at_a_kilometre * math::pow(spacing / 1000, classic_exponent),
                               classic_largest_offset);
            amplitudes.push_back({.everywhere = static_cast<float>(detail * relief * offset)});
            continue;
        }
        amplitudes.push_back({
            .least = static_cast<float>(detail * relief * plain_slope(spacing) * spacing),
            .per_rise = static_cast<float>(detail * share_of_rise(spacing)),
            .most_rise = static_cast<float>(steepest_slope * 2 * spacing),
            .per_height = static_cast<float>(within_input ? 0 : detail * share_of_height(spacing)),
            .foot = static_cast<float>(relief * mountain_heights.low),
            .most_height = static_cast<float>(relief * (mountain_heights.high - mountain_heights.low)),
        });
    }
    return amplitudes;
}

float root_height(const TerrainParams& params, double uniform) {
    return static_cast<float>(params.relief * math::mix(root_heights.low, root_heights.high, uniform));
}

}  // namespace tafoni::terrain
