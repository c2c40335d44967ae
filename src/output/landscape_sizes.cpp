#include "output/landscape_sizes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace tafoni {

namespace {

/// Quads along the side of a landscape component: one or two sections of 2^n - 1.
constexpr auto component_sizes = std::to_array({7, 14, 15, 30, 31, 62, 63, 126, 127, 254, 255, 510});

/// Small tiles would mean too many files, so
///   tile side >= max(min_tile_side, longest allowed side / max_tile_side_ratio).
constexpr int min_tile_side = 253;
constexpr int max_tile_side_ratio = 16;

/// The most components along a side. Unreal's importer tries up to 32 components of each size. For anything
/// larger it always uses the largest component size, which therefore has no limit.
int max_components(int component_quads) {
    return component_quads == component_sizes.back() ? std::numeric_limits<int>::max() : 32;
}

/// Searches upwards (`step` = 1) or downwards (-1) from `components` components, and returns the first side
/// length, in samples, that can be cut into equal tiles.
std::optional<int> find_tileable_side(int component_quads, int components, int step, int longest_tile) {
    for (; components >= 1 && components <= max_components(component_quads); components += step) {
        if (landscape_tile_side(components * component_quads + 1, longest_tile))
            return components * component_quads + 1;
    }
    return std::nullopt;
}

std::int64_t sample_count(Extent<int> samples) {
    return std::int64_t{samples.width} * samples.height;
}

}  // namespace

std::optional<int> landscape_tile_side(int samples, int longest) {
    if (samples <= longest) return samples;
    for (int side = longest; side >= std::max(min_tile_side, longest / max_tile_side_ratio); --side) {
        if (samples % side == 0) return side;
    }
    return std::nullopt;
}

Extent<int> landscape_covering(Extent<int> samples, int longest_tile) {
    std::optional<Extent<int>> best;
    for (const int component_quads : component_sizes) {
        const auto side = [&](int min_samples) {
            // Start from the fewest components that suffice: ceil((min_samples - 1) / component_quads).
            return find_tileable_side(component_quads, (min_samples - 2) / component_quads + 1, 1,
                                      longest_tile);
        };
        const std::optional<int> width = side(samples.width);
        const std::optional<int> height = side(samples.height);
        if (width && height && (!best || sample_count({*width, *height}) < sample_count(*best)))
            best = {*width, *height};
    }
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the largest component has no limit.
    return *best;
}

std::optional<Extent<int>> landscape_within(Extent<int> samples, int longest_tile) {
    std::optional<Extent<int>> best;
    for (const int component_quads : component_sizes) {
        const auto side = [&](int max_samples) {
            return find_tileable_side(
                component_quads,
                std::min((max_samples - 1) / component_quads, max_components(component_quads)), -1,
                longest_tile);
        };
        const std::optional<int> width = side(samples.width);
        const std::optional<int> height = side(samples.height);
        if (width && height && (!best || sample_count({*width, *height}) > sample_count(*best)))
            best = {*width, *height};
    }
    return best;
}

}  // namespace tafoni
