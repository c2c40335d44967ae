#include "planet/hypsometry.h"

#include "asset/range_finder.h"

#include <cmath>

namespace tafoni::planet {
namespace {

/// Smooth refinement moves a coast this share as far as a straight slope would.
constexpr double straightness = 0.62;

}  // namespace

Ranking::Ranking(const Globe& globe) {
    RangeFinder finder;
    finder.add({globe.values().data(), globe.size(), 1});
    const Range range = finder.range();
    lowest_ = static_cast<float>(range.low);
    bins_per_unit_ = static_cast<float>((bins - 1) / std::max(range.high - range.low, 1e-6));

    const Globe areas = areas_of(globe.level());
    std::vector<double> totals(bins + 1);
    for (int i = 0; i < globe.size(); ++i)
        totals[1 + static_cast<std::size_t>((globe[i] - lowest_) * bins_per_unit_)] += areas[i];
    for (int bin = 1; bin <= bins; ++bin) totals[bin] += totals[bin - 1];
    shares_.resize(totals.size());
    std::ranges::transform(totals, shares_.begin(),
                           [&](double total) { return static_cast<float>(total / totals.back()); });
}

float Ranking::value_above(double share) const {
    const auto after = std::upper_bound(shares_.begin() + 1, shares_.end() - 1, share);
    const double within = (share - after[-1]) / std::max(after[0] - after[-1], 1e-9F);
    return lowest_ +
           static_cast<float>(static_cast<double>(after - 1 - shares_.begin()) + within) / bins_per_unit_;
}

double hidden_sea(const Globe& heights) {
    // Along rows, which run every way on the sphere as a whole.
    const int last_column = (1 << heights.level()) - 1;
    double edges = 0;
    for (int i = 0; i < heights.size() - 2; ++i) {
        if ((heights[i] > 0) == (heights[i + 1] > 0) || (i & last_column) == last_column) continue;
        edges += -std::min(heights[i], heights[i + 1]) / std::abs(heights[i] - heights[i + 1]) - 0.5;
    }
    return straightness * edges / heights.size();
}

void level_sea(Globe& heights, double ocean) {
    const Ranking ranking(heights);
    const auto lowered = [&](float by) {
        return tabulate(heights.level(), [&](int index) { return heights[index] - by; });
    };
    heights = lowered(
        ranking.value_above(std::max(ocean - hidden_sea(lowered(ranking.value_above(ocean))), ocean / 2)));
}

}  // namespace tafoni::planet
