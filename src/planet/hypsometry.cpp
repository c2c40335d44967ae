#include "planet/hypsometry.h"

#include "asset/range_finder.h"

#include <cmath>

namespace tafoni::planet {
namespace {

/// Smooth subdivision moves a coast this fraction as far as linear interpolation would.
constexpr double smooth_coast_shift = 0.62;

}  // namespace

AreaCdf::AreaCdf(const SphereGrid& grid) {
    RangeFinder finder;
    finder.add({grid.values().data(), grid.size(), 1});
    const Range range = finder.range();
    lowest_ = static_cast<float>(range.low);
    bins_per_unit_ = static_cast<float>((bins - 1) / std::max(range.high - range.low, 1e-6));

    const SphereGrid areas = vertex_areas(grid.level());
    std::vector<double> cumulative_areas(bins + 1);
    for (int i = 0; i < grid.size(); ++i)
        cumulative_areas[1 + static_cast<std::size_t>((grid[i] - lowest_) * bins_per_unit_)] += areas[i];
    for (int bin = 1; bin <= bins; ++bin) cumulative_areas[bin] += cumulative_areas[bin - 1];
    fractions_.resize(cumulative_areas.size());
    std::ranges::transform(cumulative_areas, fractions_.begin(),
                           [&](double total) { return static_cast<float>(total / cumulative_areas.back()); });
}

float AreaCdf::quantile(double fraction) const {
    const auto after = std::upper_bound(fractions_.begin() + 1, fractions_.end() - 1, fraction);
    const double bin_fraction = (fraction - after[-1]) / std::max(after[0] - after[-1], 1e-9F);
    return lowest_ + static_cast<float>(static_cast<double>(after - 1 - fractions_.begin()) + bin_fraction) /
                         bins_per_unit_;
}

double sea_fraction_correction(const SphereGrid& heights) {
    // Only edges along the grid's rows are measured, since rows run in every direction over the sphere as a
    // whole. Rows have 2^level consecutive vertices, and the last two vertices are the poles.
    const int last_column = (1 << heights.level()) - 1;
    double excess_wet_edges = 0;
    for (int i = 0; i < heights.size() - 2; ++i) {
        if ((heights[i] > 0) == (heights[i + 1] > 0) || (i & last_column) == last_column) continue;
        // The edge crosses a coast. Counting vertices takes it as half submerged, so add its true submerged
        // fraction minus a half.
        excess_wet_edges +=
            -std::min(heights[i], heights[i + 1]) / std::abs(heights[i] - heights[i + 1]) - 0.5;
    }
    return smooth_coast_shift * excess_wet_edges / heights.size();
}

void set_sea_level(SphereGrid& heights, double ocean) {
    const AreaCdf cdf(heights);
    const auto lowered = [&](float by) {
        return tabulate(heights.level(), [&](int index) { return heights[index] - by; });
    };
    // Choose a trial sea level from the vertices alone, and measure how much sea it leaves uncounted. Then
    // choose again for a fraction that is smaller by that much, but at least half of `ocean`.
    heights = lowered(
        cdf.quantile(std::max(ocean - sea_fraction_correction(lowered(cdf.quantile(ocean))), ocean / 2)));
}

}  // namespace tafoni::planet
