#include "output/tiling.h"

#include <tafoni/terrain/params.h>

#include "core/fail.h"
#include "output/landscape_sizes.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni {

namespace {

std::string flag_text(Extent<int> samples) {
    return samples.width == samples.height ? std::to_string(samples.width)
                                           : fmt::format("{}x{}", samples.width, samples.height);
}

std::string sides_text(const TileRule& rule) {
    if (rule.is_ragged)
        return fmt::format("a multiple of {}, up to {}", rule.sides.front(), rule.sides.back());
    return fmt::format("one of {}", fmt::join(rule.sides, ", "));
}

}  // namespace

std::string how_to_keep(Extent<double> size) {
    return fmt::format(
        "\nTo keep all of this ground, give --samples auto --spacing auto --size {}x{} --output-range auto.",
        size.width, size.height);
}

Tiling::Tiling(const Target& target)
    : engine_(rules_of(target.engine)), rule_(engine_.tiles), sides_(rule_.sides) {
    if (!target.tile_samples) return;
    if (takes_any()) fail(ErrorKind::bad_value, "--tile-samples needs --target unity, unreal or godot.");
    if (std::ranges::count(sides_, *target.tile_samples) == 0) {
        fail(ErrorKind::bad_value, "{} takes no tiles of {} samples. Give --tile-samples {}.", engine_.name,
             *target.tile_samples, sides_text(rule_));
    }
    sides_ = {*target.tile_samples};
}

int Tiling::side_for(Extent<int> samples) const {
    const auto enough = std::ranges::lower_bound(sides_, std::min(samples.width, samples.height));
    return rule_.is_ragged || enough == sides_.end() ? sides_.back() : *enough;
}

Extent<int> Tiling::tile_for(Extent<int> samples) const {
    if (!rule_.is_landscape) return {side_for(samples)};
    return {landscape_tile(samples.width, sides_.back()).value(),
            landscape_tile(samples.height, sides_.back()).value()};
}

std::string Tiling::other_tiles_for(Extent<int> samples) const {
    if (rule_.is_landscape) {
        const auto adds_up = [&](int side) { return landscape_covering(samples, side) == samples; };
        const auto longer = std::ranges::find_if(rule_.sides, adds_up);
        return longer == rule_.sides.end() ? "" : fmt::format(", or --tile-samples {}", *longer);
    }
    const auto divides = [&](int side) {
        return (samples.width - rule_.shared) % stride_of(side) == 0 &&
               (samples.height - rule_.shared) % stride_of(side) == 0;
    };
    const auto shorter = std::find_if(sides_.rbegin(), sides_.rend(), divides);
    return shorter == sides_.rend() ? "" : fmt::format(", or cut it with --tile-samples {}", *shorter);
}

Extent<int> Tiling::covering(Extent<int> samples) const {
    if (takes_any()) return samples;
    if (rule_.is_landscape) return landscape_covering(samples, sides_.back());
    const int stride = stride_of(side_for(samples));
    const auto round_up = [&](int count) {
        return (count - rule_.shared + stride - 1) / stride * stride + rule_.shared;
    };
    return {round_up(samples.width), round_up(samples.height)};
}

Extent<int> Tiling::best_over(Extent<int> samples) const {
    const auto square = std::ranges::lower_bound(sides_, std::max(samples.width, samples.height));
    return rule_.is_landscape && square != sides_.end() ? Extent<int>{*square} : covering(samples);
}

std::optional<Extent<int>> Tiling::largest_within(Extent<int> samples) const {
    if (rule_.is_landscape) return landscape_within(samples, sides_.back());
    const int shorter = std::min(samples.width, samples.height);
    const auto too_large = std::ranges::upper_bound(sides_, shorter);
    const int stride = stride_of(too_large == sides_.begin() ? *too_large : *(too_large - 1));
    if (shorter < stride + rule_.shared) return std::nullopt;
    const auto round_down = [&](int count) {
        return (count - rule_.shared) / stride * stride + rule_.shared;
    };
    return Extent<int>{round_down(samples.width), round_down(samples.height)};
}

void Tiling::check(Extent<int> samples, std::string_view advice) const {
    const Extent<int> larger = covering(samples);
    if (larger == samples) return;
    std::vector<std::string> nearest;
    if (const auto smaller = largest_within(samples)) nearest.push_back(flag_text(*smaller));
    if (nearest.empty() || std::max(larger.width, larger.height) <= most_window_samples)
        nearest.push_back(flag_text(larger));
    const std::string remedy =
        fmt::format("Give --samples {}{}.{}", fmt::join(nearest, " or "), other_tiles_for(samples), advice);
    if (rule_.is_landscape && landscape_covering(samples, most_window_samples) == samples) {
        fail(ErrorKind::bad_value, "{} joins equal tiles, and none of up to {} samples add up to {} x {}. {}",
             engine_.name, sides_.back(), samples.width, samples.height, remedy);
    }
    fail(ErrorKind::bad_value, "{} takes no terrain of {} x {} samples. {}", engine_.name, samples.width,
         samples.height, remedy);
}

std::vector<EngineTile> Tiling::tiles(Extent<int> samples) const {
    if (takes_any()) return {{{0, 0, samples.width, samples.height}}};
    const Extent<int> tile = tile_for(samples);
    const Extent<int> stride = {tile.width - rule_.shared, tile.height - rule_.shared};
    const auto count = [&](int length, int step) { return (length - rule_.shared + step - 1) / step; };
    const Extent<int> counts = {count(samples.width, stride.width), count(samples.height, stride.height)};
    const std::size_t digits =
        rule_.sorts_as_text ? std::to_string(std::max(counts.width, counts.height) - 1).size() : 1;
    const auto number = [&](int index) { return fmt::format("{:0{}}", index, digits); };
    std::vector<EngineTile> tiles;
    for (int down = 0; down < counts.height; ++down) {
        for (int across = 0; across < counts.width; ++across) {
            Block block = {across * stride.width, down * stride.height};
            block.width = std::min(tile.width, samples.width - block.column);
            block.height = std::min(tile.height, samples.height - block.row);
            const int row = engine_.is_south_first ? counts.height - 1 - down : down;
            tiles.push_back({block, fmt::format(fmt::runtime(rule_.suffix), number(across), number(row))});
        }
    }
    if (tiles.size() == 1) tiles.front().suffix.clear();
    return tiles;
}

}  // namespace tafoni
