#include "output/tiling.h"

#include <tafoni/terrain/params.h>

#include "core/fail.h"
#include "output/landscape_sizes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>

namespace tafoni {

namespace {

std::string samples_text(Extent<int> samples) {
    return samples.width == samples.height ? std::to_string(samples.width)
                                           : fmt::format("{}x{}", samples.width, samples.height);
}

std::string sides_text(const TileRule& rule) {
    if (rule.allows_partial_tiles)
        return fmt::format("a multiple of {}, up to {}", rule.sides.front(), rule.sides.back());
    return fmt::format("one of {}", fmt::join(rule.sides, ", "));
}

}  // namespace

std::string advice_to_keep_size(Extent<double> size) {
    return fmt::format(
        "\nTo keep all of this ground, give --samples auto --spacing auto --size {}x{} --output-range auto.",
        size.width, size.height);
}

Tiling::Tiling(const Target& target)
    : engine_(rules_of(target.engine)), rule_(engine_.tiles), sides_(rule_.sides) {
    if (!target.tile_samples) return;
    if (accepts_any_size())
        fail(ErrorKind::bad_value, "--tile-samples needs --target unity, unreal or godot.");
    if (std::ranges::count(sides_, *target.tile_samples) == 0) {
        fail(ErrorKind::bad_value, "{} takes no tiles of {} samples. Give --tile-samples {}.", engine_.name,
             *target.tile_samples, sides_text(rule_));
    }
    sides_ = {*target.tile_samples};
}

int Tiling::side_for(Extent<int> samples) const {
    const auto first_large_enough = std::ranges::lower_bound(sides_, std::min(samples.width, samples.height));
    return rule_.allows_partial_tiles || first_large_enough == sides_.end() ? sides_.back()
                                                                            : *first_large_enough;
}

Extent<int> Tiling::tile_for(Extent<int> samples) const {
    if (!rule_.is_unreal_landscape) return {side_for(samples)};
    return {landscape_tile_side(samples.width, sides_.back()).value(),
            landscape_tile_side(samples.height, sides_.back()).value()};
}

std::string Tiling::tile_size_advice(Extent<int> samples) const {
    if (rule_.is_unreal_landscape) {
        const auto fits_exactly = [&](int side) { return landscape_covering(samples, side) == samples; };
        const auto fitting_side = std::ranges::find_if(rule_.sides, fits_exactly);
        return fitting_side == rule_.sides.end() ? "" : fmt::format(", or --tile-samples {}", *fitting_side);
    }
    const auto divides = [&](int side) {
        return (samples.width - rule_.overlap) % window_size_step(side) == 0 &&
               (samples.height - rule_.overlap) % window_size_step(side) == 0;
    };
    const auto dividing_side = std::find_if(sides_.rbegin(), sides_.rend(), divides);
    return dividing_side == sides_.rend() ? ""
                                          : fmt::format(", or cut it with --tile-samples {}", *dividing_side);
}

Extent<int> Tiling::round_up_size(Extent<int> samples) const {
    if (accepts_any_size()) return samples;
    if (rule_.is_unreal_landscape) return landscape_covering(samples, sides_.back());
    const int stride = window_size_step(side_for(samples));
    // n tiles span n * stride + overlap samples.
    const auto round_up = [&](int count) {
        return (count - rule_.overlap + stride - 1) / stride * stride + rule_.overlap;
    };
    return {round_up(samples.width), round_up(samples.height)};
}

Extent<int> Tiling::round_up_to_preferred_size(Extent<int> samples) const {
    const auto square = std::ranges::lower_bound(sides_, std::max(samples.width, samples.height));
    return rule_.is_unreal_landscape && square != sides_.end() ? Extent<int>{*square}
                                                               : round_up_size(samples);
}

std::optional<Extent<int>> Tiling::largest_within(Extent<int> samples) const {
    if (rule_.is_unreal_landscape) return landscape_within(samples, sides_.back());
    const int shorter = std::min(samples.width, samples.height);
    const auto first_too_large = std::ranges::upper_bound(sides_, shorter);
    // Use the largest tile that fits the shorter side, or else the smallest tile.
    const int stride =
        window_size_step(first_too_large == sides_.begin() ? *first_too_large : *(first_too_large - 1));
    if (shorter < stride + rule_.overlap) return std::nullopt;
    const auto round_down = [&](int count) {
        return (count - rule_.overlap) / stride * stride + rule_.overlap;
    };
    return Extent<int>{round_down(samples.width), round_down(samples.height)};
}

void Tiling::check(Extent<int> samples, std::string_view advice) const {
    const Extent<int> larger = round_up_size(samples);
    if (larger == samples) return;
    std::vector<std::string> nearest;
    if (const auto smaller = largest_within(samples)) nearest.push_back(samples_text(*smaller));
    if (nearest.empty() || std::max(larger.width, larger.height) <= most_window_samples)
        nearest.push_back(samples_text(larger));
    const std::string remedy =
        fmt::format("Give --samples {}{}.{}", fmt::join(nearest, " or "), tile_size_advice(samples), advice);
    // The size may be a valid landscape that only fails to divide into tiles.
    if (rule_.is_unreal_landscape && landscape_covering(samples, most_window_samples) == samples) {
        fail(ErrorKind::bad_value, "{} joins equal tiles, and none of up to {} samples add up to {} x {}. {}",
             engine_.name, sides_.back(), samples.width, samples.height, remedy);
    }
    fail(ErrorKind::bad_value, "{} takes no terrain of {} x {} samples. {}", engine_.name, samples.width,
         samples.height, remedy);
}

std::vector<EngineTile> Tiling::tiles(Extent<int> samples) const {
    assert(round_up_size(samples) == samples);
    if (accepts_any_size()) return {{{0, 0, samples.width, samples.height}}};
    const Extent<int> tile = tile_for(samples);
    const Extent<int> stride = {tile.width - rule_.overlap, tile.height - rule_.overlap};
    // The number of tiles along a side, rounded up.
    const auto count = [&](int length, int step) { return (length - rule_.overlap + step - 1) / step; };
    const Extent<int> counts = {count(samples.width, stride.width), count(samples.height, stride.height)};
    const std::size_t digits =
        rule_.zero_pads_indices ? std::to_string(std::max(counts.width, counts.height) - 1).size() : 1;
    const auto padded_index = [&](int index) { return fmt::format("{:0{}}", index, digits); };
    std::vector<EngineTile> tiles;
    for (int tile_row = 0; tile_row < counts.height; ++tile_row) {
        for (int tile_column = 0; tile_column < counts.width; ++tile_column) {
            Block block = {tile_column * stride.width, tile_row * stride.height};
            block.width = std::min(tile.width, samples.width - block.column);
            block.height = std::min(tile.height, samples.height - block.row);
            const int row_in_name = engine_.is_south_first ? counts.height - 1 - tile_row : tile_row;
            tiles.push_back({block, fmt::format(fmt::runtime(rule_.suffix), padded_index(tile_column),
                                                padded_index(row_in_name))});
        }
    }
    if (tiles.size() == 1) tiles.front().suffix.clear();
    return tiles;
}

}  // namespace tafoni
