// A parallel merge sort that can be cancelled.
#pragma once

#include "core/work.h"

#include <algorithm>
#include <span>
#include <vector>

namespace tafoni {

/// Sorts fixed-length runs in parallel, then merges neighbouring runs until one is left, checking for a stop
/// request between tasks. The sort is not stable, so for a deterministic result, values that compare equal
/// must be identical.
template <class T>
void parallel_sort(const Context& context, std::span<T> values) {
    constexpr std::size_t first_run_length = 1 << 16;
    const auto at = [&](std::size_t index) { return values.begin() + std::min(index, values.size()); };
    const auto run_count = [&](std::size_t length) { return (values.size() + length - 1) / length; };
    parallel_for(context, run_count(first_run_length),
                 [&](std::size_t i) { std::sort(at(i * first_run_length), at((i + 1) * first_run_length)); });
    for (std::size_t run_length = first_run_length; run_length < values.size(); run_length *= 2) {
        parallel_for(context, run_count(2 * run_length), [&](std::size_t i) {
            const auto first = at(2 * i * run_length);
            const auto middle = at((2 * i + 1) * run_length);
            const auto last = at((2 * i + 2) * run_length);
            std::vector<T> merged(last - first);
            std::merge(first, middle, middle, last, merged.begin());
            std::ranges::copy(merged, first);
        });
    }
}

}  // namespace tafoni
