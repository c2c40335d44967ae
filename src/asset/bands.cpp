#include "asset/bands.h"

namespace tafoni {

std::vector<Region> bands_of(const Region& region, int min_rows) {
    constexpr int nodes_per_band = 1 << 18;
    if (region.width <= 0) return {};
    const int rows = std::max(nodes_per_band / region.width, min_rows);
    std::vector<Region> bands;
    for (int first = 0; first < region.height; first += rows)
        bands.push_back({region.x, region.z + first, region.width, std::min(rows, region.height - first)});
    return bands;
}

void for_each_band(const Context& context, const Region& region,
                   const std::function<void(const Region&)>& body) {
    const std::vector<Region> bands = bands_of(region);
    parallel_for(context, bands.size(), [&](std::size_t i) { body(bands[i]); });
}

}  // namespace tafoni
