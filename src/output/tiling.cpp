#include "output/tiling.h"

#include <tafoni/terrain/params.h>

#include "core/fail.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni {

namespace {

std::string flag_text(Extent<int> samples) {
    return samples.width == samples.height ? std::to_string(samples.width)
                                           : fmt::format("{}x{}", samples.width, samples.height);
}

}  // namespace

Tiling::Tiling(const Target& target)
    : engine_(rules_of(target.engine)), rule_(engine_.tiles), sides_(rule_.sides) {
    if (!target.tile_samples) return;
    if (takes_any()) fail(ErrorKind::bad_value, "--tile-samples needs --target unity, unreal or godot.");
    if (std::ranges::count(sides_, *target.tile_samples) == 0) {
        fail(ErrorKind::bad_value, "{} takes no tiles of {} samples. Give --tile-samples one of {}.",
             engine_.name, *target.tile_samples, fmt::format("{}", fmt::join(sides_, ", ")));
    }
    sides_ = {*target.tile_samples};
}

int Tiling::side_for(Extent<int> samples) const {
    const auto enough = std::ranges::lower_bound(sides_, std::min(samples.width, samples.height));
    return rule_.is_ragged || enough == sides_.end() ? sides_.back() : *enough;
}

Extent<int> Tiling::covering(Extent<int> samples) const {
    if (takes_any()) return samples;
    const int stride = stride_of(side_for(samples));
    const auto round_up = [&](int count) {
        return (count - rule_.shared + stride - 1) / stride * stride + rule_.shared;
    };
    return {round_up(samples.width), round_up(samples.height)};
}

Extent<int> Tiling::best_over(Extent<int> samples) const {
    const int longer = std::max(samples.width, samples.height);
    return covering(rule_.prefers_whole && longer <= sides_.back() ? Extent<int>{longer} : samples);
}

std::optional<Extent<int>> Tiling::largest_within(Extent<int> samples) const {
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
    const auto divides = [&](int side) {
        return (samples.width - rule_.shared) % stride_of(side) == 0 &&
               (samples.height - rule_.shared) % stride_of(side) == 0;
    };
    const auto smaller_tile = std::find_if(sides_.rbegin(), sides_.rend(), divides);
    fail(
        ErrorKind::bad_value, "{} takes no terrain of {} x {} samples. Give --samples {}{}.{}", engine_.name,
        samples.width, samples.height, fmt::format("{}", fmt::join(nearest, " or ")),
        smaller_tile == sides_.rend() ? "" : fmt::format(", or cut it with --tile-samples {}", *smaller_tile),
        advice);
}

std::vector<EngineTile> Tiling::tiles(Extent<int> samples) const {
    if (takes_any()) return {{{0, 0, samples.width, samples.height}}};
    const int side = side_for(samples);
    const int stride = side - rule_.shared;
    const auto count = [&](int length) { return (length - rule_.shared + stride - 1) / stride; };
    const Extent<int> counts = {count(samples.width), count(samples.height)};
    std::vector<EngineTile> tiles;
    for (int down = 0; down < counts.height; ++down) {
        for (int across = 0; across < counts.width; ++across) {
            const Block block = {across * stride, down * stride,
                                 std::min(side, samples.width - across * stride),
                                 std::min(side, samples.height - down * stride)};
            const int row = engine_.is_south_first ? counts.height - 1 - down : down;
            tiles.push_back({block, fmt::format(fmt::runtime(rule_.suffix), across, row)});
        }
    }
    if (tiles.size() == 1) tiles.front().suffix.clear();
    return tiles;
}

}  // namespace tafoni
