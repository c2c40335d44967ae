#include "planet/hypsometry.h"

#include "asset/range_finder.h"

namespace tafoni::planet {
namespace {

constexpr int bins = 1 << 14;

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

void level_sea(Globe& heights, double ocean) {
    const float sea_level = Ranking(heights).value_above(ocean);
    for (float& height : heights.values()) height -= sea_level;
}

}  // namespace tafoni::planet
