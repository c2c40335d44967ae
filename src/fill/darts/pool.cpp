// Times are uniform, so counting sorts on their upper bits leave almost nothing out of order. Every step is
// stable, which settles ties.
#include "fill/darts/pool.h"

#include "core/work.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace tafoni::fill {
namespace {

constexpr std::size_t darts_per_slice = 1024;
constexpr int most_slice_bits = 9;
constexpr std::size_t slices_per_window = 16;

/// Copies darts to `sorted` by the `bits` of their time that follow the first `skipped`. Returns where each
/// value starts, and the end.
template <class ForEachDart>
std::vector<std::uint32_t> sort_by_bits(const ForEachDart& for_each_dart, int skipped, int bits,
                                        std::span<Dart> sorted) {
    const auto key = [=](const Dart& dart) { return std::uint64_t{dart.time << skipped} >> (32 - bits); };
    std::vector<std::uint32_t> starts((std::size_t{1} << bits) + 2);
    for_each_dart([&](const Dart& dart) { ++starts[key(dart) + 2]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for_each_dart([&](const Dart& dart) { sorted[starts[key(dart) + 1]++] = dart; });
    starts.pop_back();
    return starts;
}

}  // namespace

Pool::Pool(std::size_t parts, std::size_t expected)
    : parts_(parts),
      slice_bits_(std::min<int>(std::bit_width(expected / darts_per_slice), most_slice_bits)) {}

void Pool::set_part(std::size_t part, std::span<const Dart> darts) {
    Part& own = parts_[part];
    own.darts.resize(darts.size());
    own.starts = sort_by_bits([&](const auto& visit) { std::ranges::for_each(darts, visit); }, 0, slice_bits_,
                              own.darts);
}

std::size_t Pool::size() const {
    std::size_t count = 0;
    for (const Part& part : parts_) count += part.darts.size();
    return count;
}

void Pool::sort_slice(std::size_t slice, std::span<Dart> sorted) const {
    const auto for_each_dart = [&](const auto& visit) {
        for (const Part& part : parts_)
            std::for_each(part.darts.begin() + part.starts[slice],
                          part.darts.begin() + part.starts[slice + 1], visit);
    };
    sort_by_bits(for_each_dart, slice_bits_, std::min<int>(std::bit_width(sorted.size()) + 1, 22), sorted);
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        for (std::size_t j = i; j > 0 && sorted[j].time < sorted[j - 1].time; --j)
            std::swap(sorted[j], sorted[j - 1]);
    }
}

std::span<Dart> Pool::next_window(const Context& context, const std::function<void()>& meanwhile) {
    const std::size_t slices = std::size_t{1} << slice_bits_;
    std::vector<std::size_t> starts = {0};
    const std::size_t first = next_slice_;
    for (; next_slice_ < slices && (starts.size() <= slices_per_window || starts.back() == 0);
         ++next_slice_) {
        std::size_t end = starts.back();
        for (const Part& part : parts_) end += part.starts[next_slice_ + 1] - part.starts[next_slice_];
        starts.push_back(end);
    }
    std::swap(window_, last_window_);
    window_.resize(starts.back());
    parallel_for(context, starts.size(), [&](std::size_t i) {
        if (i == 0) return meanwhile();
        sort_slice(first + i - 1, std::span(window_).subspan(starts[i - 1], starts[i] - starts[i - 1]));
    });
    return window_;
}

}  // namespace tafoni::fill
