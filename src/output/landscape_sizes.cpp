#include "output/landscape_sizes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace tafoni {

namespace {

/// Quads along a component's side: one or two sections of 2^n - 1.
constexpr auto component_sizes = std::to_array({7, 14, 15, 30, 31, 62, 63, 126, 127, 254, 255, 510});

/// These two bound the number of files.
constexpr int shortest_tile = 253;
constexpr int most_tile_shrinkage = 16;

/// The importer looks for a match of up to 32 components a side, and past that uses the largest component.
int most_components(int quads) {
    return quads == component_sizes.back() ? std::numeric_limits<int>::max() : 32;
}

/// The samples along the first side that cuts into tiles, trying `components` and then on by `step`.
std::optional<int> first_side(int quads, int components, int step, int longest_tile) {
    for (; components >= 1 && components <= most_components(quads); components += step) {
        if (landscape_tile(components * quads + 1, longest_tile)) return components * quads + 1;
    }
    return std::nullopt;
}

std::int64_t area_of(Extent<int> samples) {
    return std::int64_t{samples.width} * samples.height;
}

}  // namespace

std::optional<int> landscape_tile(int samples, int longest) {
    if (samples <= longest) return samples;
    for (int side = longest; side >= std::max(shortest_tile, longest / most_tile_shrinkage); --side) {
        if (samples % side == 0) return side;
    }
    return std::nullopt;
}

Extent<int> landscape_covering(Extent<int> samples, int longest_tile) {
    std::optional<Extent<int>> best;
    for (const int quads : component_sizes) {
        const auto side = [&](int least) {
            return first_side(quads, (least - 2) / quads + 1, 1, longest_tile);
        };
        const std::optional<int> width = side(samples.width);
        const std::optional<int> height = side(samples.height);
        if (width && height && (!best || area_of({*width, *height}) < area_of(*best)))
            best = {*width, *height};
    }
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the largest component has no limit.
    return *best;
}

std::optional<Extent<int>> landscape_within(Extent<int> samples, int longest_tile) {
    std::optional<Extent<int>> best;
    for (const int quads : component_sizes) {
        const auto side = [&](int most) {
            return first_side(quads, std::min((most - 1) / quads, most_components(quads)), -1, longest_tile);
        };
        const std::optional<int> width = side(samples.width);
        const std::optional<int> height = side(samples.height);
        if (width && height && (!best || area_of({*width, *height}) > area_of(*best)))
            best = {*width, *height};
    }
    return best;
}

}  // namespace tafoni
