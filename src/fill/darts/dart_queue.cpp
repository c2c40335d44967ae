// Times are uniform, so counting sorts on their upper bits leave almost nothing for the final insertion sort.
// Every step is stable, which makes the order of ties deterministic.
#include "fill/darts/dart_queue.h"

#include "core/work.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>

namespace tafoni::fill {
namespace {

constexpr std::size_t darts_per_slice = 1024;
constexpr int max_slice_bits = 9;
/// Limits the number of buckets in the counting sort of one slice.
constexpr int max_bucket_bits = 22;
constexpr std::size_t slices_per_window = 16;

/// A counting sort into `sorted`, keyed on the `bits` bits of the time that follow its top `skipped` bits.
/// Returns the offset at which each key starts, followed by the total.
template <class ForEachDart>
std::vector<std::uint32_t> sort_by_bits(const ForEachDart& for_each_dart, int skipped, int bits,
                                        std::span<Dart> sorted) {
    const auto key = [=](const Dart& dart) { return std::uint64_t{dart.time << skipped} >> (32 - bits); };
    // Counts are stored two places up. After the prefix sum, element key + 1 is the key's write cursor, and
    // scattering advances it to the start of the next key.
    std::vector<std::uint32_t> starts((std::size_t{1} << bits) + 2);
    for_each_dart([&](const Dart& dart) { ++starts[key(dart) + 2]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    assert(starts.back() == sorted.size());
    for_each_dart([&](const Dart& dart) { sorted[starts[key(dart) + 1]++] = dart; });
    starts.pop_back();
    return starts;
}

}  // namespace

DartQueue::DartQueue(std::size_t parts, std::size_t expected)
    : parts_(parts), slice_bits_(std::min<int>(std::bit_width(expected / darts_per_slice), max_slice_bits)) {}

void DartQueue::set_part(std::size_t part, std::span<const Dart> darts) {
    assert(part < parts_.size());
    Part& stored = parts_[part];
    stored.darts.resize(darts.size());
    stored.starts = sort_by_bits([&](const auto& visit) { std::ranges::for_each(darts, visit); }, 0,
                                 slice_bits_, stored.darts);
}

std::size_t DartQueue::size() const {
    std::size_t count = 0;
    for (const Part& part : parts_) count += part.darts.size();
    return count;
}

void DartQueue::sort_slice(std::size_t slice, std::span<Dart> sorted) const {
    const auto for_each_dart = [&](const auto& visit) {
        for (const Part& part : parts_)
            std::for_each(part.darts.begin() + part.starts[slice],
                          part.darts.begin() + part.starts[slice + 1], visit);
    };
    sort_by_bits(for_each_dart, slice_bits_,
                 std::min<int>(std::bit_width(sorted.size()) + 1, max_bucket_bits), sorted);
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        for (std::size_t j = i; j > 0 && sorted[j].time < sorted[j - 1].time; --j)
            std::swap(sorted[j], sorted[j - 1]);
    }
}

std::span<Dart> DartQueue::next_window(const Context& context, const std::function<void()>& concurrent_task) {
    const std::size_t slices = std::size_t{1} << slice_bits_;
    // Take `slices_per_window` slices, or more if those are empty, and find each one's offset in the window.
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
    // Task 0 is the caller's, and each of the others sorts one slice.
    parallel_for(context, starts.size(), [&](std::size_t i) {
        if (i == 0) return concurrent_task();
        sort_slice(first + i - 1, std::span(window_).subspan(starts[i - 1], starts[i] - starts[i - 1]));
    });
    return window_;
}

}  // namespace tafoni::fill
