#include "terrain/dem_blender.h"

#include "asset/range_finder.h"
#include "core/math.h"
#include "core/noise.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::terrain {
namespace {

/// The distances from the DEM, in cells of the level being blended, over which its weight falls from 1 to 0.
constexpr Range blend_band_cells = {0.5, 2.5};

/// Extrapolated heights may pass the DEM's lowest and highest nodes by this fraction of their difference.
constexpr double extrapolation_overshoot = 0.15;

/// On levels with fewer cells than this across a guide's layout, a lowland stands in for it.
constexpr double least_cells_across_layout = 1.4;

/// Beyond its edges the DEM is continued by reflection, and a domain warp hides the repetition. The warp's
/// amplitude is a multiple of the distance from the DEM, and its wavelength a multiple of the DEM's size.
constexpr double warp_amplitude = 1.2;
constexpr double warp_wavelength = 0.6;

/// sea depth = max(sea_depth_per_relief * DEM height range, min_sea_depth, min_sea_depth_in_cells * cell
/// size)
constexpr double sea_depth_per_relief = 0.3;
constexpr double min_sea_depth = 20;  ///< Metres.
constexpr double min_sea_depth_in_cells = 0.02;
/// The shelf that slopes down to the sea floor is this fraction of the DEM's size wide, or wider if it would
/// exceed the maximum slope.
constexpr double shelf_width_fraction = 0.5;
constexpr double max_shelf_slope = 0.12;
/// The shelf's width is multiplied by exp(coast_variation * noise), which makes capes and bays.
constexpr double coast_variation = 1.1;

/// Mirrors `index` back and forth into the range from 0 to `last`.
std::int64_t mirrored_index(std::int64_t index, std::int64_t last) {
    const std::int64_t phase = std::abs(index) % (2 * last);
    return phase <= last ? phase : 2 * last - phase;
}

}  // namespace

DemBlender::DemBlender(const TerrainParams& params, const LatticeLevels& lattice)
    : dem_(params.elevation.value),
      dem_level_(lattice.level_for(dem_->place.spacing)),
      outside_(params.outside),
      size_cells_(std::sqrt(static_cast<double>(dem_->heights.size()))),
      coast_noise_(Random(params.seed).fork("coast")),
      warp_noise_{Random(params.seed).fork("wander", 0), Random(params.seed).fork("wander", 1)} {
    assert(dem_->heights.width() >= 2 && dem_->heights.height() >= 2);
    assert(lattice.spacing(dem_level_) == dem_->place.spacing);
    RangeFinder finder;
    finder.add(dem_->heights.view());
    const auto [low, high] = finder.range();
    height_limits_ = {low - extrapolation_overshoot * (high - low),
                      high + extrapolation_overshoot * (high - low)};

    if (params.guide > 0 && outside_ == Outside::extend)
        lowland_ =
            static_cast<float>(std::max(height_limits_.low, std::min(low, (low + params.sea_level) / 2)));

    const double cell = dem_->place.spacing;
    sea_floor_ = params.sea_level - std::max({sea_depth_per_relief * (high - low), min_sea_depth,
                                              min_sea_depth_in_cells * cell});
    shelf_cells_ = std::max(shelf_width_fraction * size_cells_,
                            ((low + high) / 2 - sea_floor_) / max_shelf_slope / cell);
    max_shelf_cells_ = shelf_cells_ * math::exp(coast_variation);
}

bool DemBlender::copy_if_inside(int level, const Region& region, GridView<float> out) const {
    assert(level <= dem_level_);
    const Grid<float>& dem = dem_->heights;
    const int shift = dem_level_ - level;
    if (region.x < 0 || region.z < 0 || region.last_x() << shift >= dem.width() ||
        region.last_z() << shift >= dem.height()) {
        return false;
    }
    for (int row = 0; row < out.height; ++row) {
        const std::span<const float> nodes = dem.row(static_cast<int>((region.z + row) << shift));
        for (int column = 0; column < out.width; ++column)
            out(column, row) = nodes[(region.x + column) << shift];
    }
    return true;
}

template <class Visit>
void DemBlender::for_each_near(int level, const Region& region, GridView<float> heights,
                               const Visit& visit) const {
    assert(level <= dem_level_);
    const int shift = dem_level_ - level;
    const Region near = overlap(region, extent(level).grown(static_cast<int>(blend_band_cells.high) + 2));
    for (std::int64_t z = near.z; z <= near.last_z(); ++z) {
        for (std::int64_t x = near.x; x <= near.last_x(); ++x) {
            const double cells =
                cells_outside(x << shift, z << shift) / static_cast<double>(std::int64_t{1} << shift);
            const double procedural_weight =
                math::smoothstep(blend_band_cells.low, blend_band_cells.high, cells);
            if (procedural_weight == 1) continue;
            visit(heights(static_cast<int>(x - region.x), static_cast<int>(z - region.z)), x << shift,
                  z << shift, static_cast<float>(procedural_weight));
        }
    }
}

void DemBlender::blend_new_nodes(int level, const Region& region, GridView<float> heights) const {
    // In DEM cells, a node that is new at this level has this bit set in X or Z.
    const std::int64_t new_node_bit = std::int64_t{1} << (dem_level_ - level);
    for_each_near(level, region, heights,
                  [&](float& height, std::int64_t x, std::int64_t z, float procedural_weight) {
                      const bool inherited = level > 0 && ((x | z) & new_node_bit) == 0;
                      if (!inherited)
                          height = math::mix(extrapolated_height(x, z), height, procedural_weight);
                  });
}

void DemBlender::blend_all_nodes(int level, const Region& region, GridView<float> heights) const {
    const bool is_lowland =
        lowland_ && std::ldexp(size_cells_, level - dem_level_) < least_cells_across_layout;
    for_each_near(
        level, region, heights, [&](float& height, std::int64_t x, std::int64_t z, float procedural_weight) {
            height = math::mix(is_lowland ? *lowland_ : submerged_height(x, z, extrapolated_height(x, z)),
                               height, procedural_weight);
        });
}

void DemBlender::submerge_outside(int level, const Region& region, GridView<float> heights) const {
    assert(level <= dem_level_);
    if (outside_ != Outside::sea) return;
    const int shift = dem_level_ - level;
    for (int row = 0; row < heights.height; ++row) {
        for (int column = 0; column < heights.width; ++column) {
            heights(column, row) = submerged_height((region.x + column) << shift, (region.z + row) << shift,
                                                    heights(column, row));
        }
    }
}

Region DemBlender::extent(int level) const {
    const auto nodes = [shift = level - dem_level_](int count) {
        return static_cast<int>(std::min(std::ldexp(count - 1, shift), 0x1p30)) + 1;
    };
    return {0, 0, nodes(dem_->heights.width()), nodes(dem_->heights.height())};
}

double DemBlender::distance(const glm::dvec2& position) const {
    const double cell = dem_->place.spacing;
    const double beyond_x = position.x - std::clamp(position.x, 0.0, (dem_->heights.width() - 1) * cell);
    const double beyond_z = position.y - std::clamp(position.y, 0.0, (dem_->heights.height() - 1) * cell);
    return std::sqrt(beyond_x * beyond_x + beyond_z * beyond_z);
}

float DemBlender::submerged_height(std::int64_t x, std::int64_t z, float height) const {
    const double cells = cells_outside(x, z);
    if (outside_ != Outside::sea || cells == 0) return height;
    double floor_weight = 1;
    if (cells < max_shelf_cells_) {
        const double width_noise = fractal_noise(coast_noise_, static_cast<double>(x) / shelf_cells_,
                                                 static_cast<double>(z) / shelf_cells_, 3);
        floor_weight = math::smoothstep(
            0.0, shelf_cells_ * math::exp(coast_variation * std::clamp(width_noise, -1.0, 1.0)), cells);
    }
    return static_cast<float>(math::mix<double>(height, sea_floor_, floor_weight));
}

double DemBlender::cells_outside(std::int64_t x, std::int64_t z) const {
    const auto beyond = [](std::int64_t index, std::int64_t count) {
        return static_cast<double>(index - std::clamp<std::int64_t>(index, 0, count - 1));
    };
    const double beyond_x = beyond(x, dem_->heights.width());
    const double beyond_z = beyond(z, dem_->heights.height());
    return std::sqrt(beyond_x * beyond_x + beyond_z * beyond_z);
}

float DemBlender::extrapolated_height(std::int64_t x, std::int64_t z) const {
    if (const double cells = cells_outside(x, z); cells > 0) {
        const glm::dvec2 position = glm::dvec2(x, z) / (warp_wavelength * size_cells_);
        x += static_cast<std::int64_t>(warp_amplitude * cells *
                                       fractal_noise(warp_noise_[0], position.x, position.y, 3));
        z += static_cast<std::int64_t>(warp_amplitude * cells *
                                       fractal_noise(warp_noise_[1], position.x, position.y, 3));
    }
    const Grid<float>& dem = dem_->heights;
    const std::int64_t last_x = dem.width() - 1;
    const std::int64_t last_z = dem.height() - 1;
    const float edge = dem(static_cast<int>(std::clamp<std::int64_t>(x, 0, last_x)),
                           static_cast<int>(std::clamp<std::int64_t>(z, 0, last_z)));
    const float mirrored =
        dem(static_cast<int>(mirrored_index(x, last_x)), static_cast<int>(mirrored_index(z, last_z)));
    // A point reflection through the edge node continues the slope across the border, where a plain mirror
    // would leave a ridge.
    return static_cast<float>(std::clamp(2.0 * edge - mirrored, height_limits_.low, height_limits_.high));
}

}  // namespace tafoni::terrain
