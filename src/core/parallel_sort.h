#pragma once

#include "core/work.h"

#include <algorithm>
#include <span>
#include <vector>

namespace tafoni {

/// A merge sort on all threads, which heeds a stop request between pieces. Values that tie must be alike.
template <class T>
void parallel_sort(const Context& context, std::span<T> values) {
    constexpr std::size_t piece = 1 << 16;
    const auto at = [&](std::size_t index) { return values.begin() + std::min(index, values.size()); };
    const auto pieces_of = [&](std::size_t length) { return (values.size() + length - 1) / length; };
    parallel_for(context, pieces_of(piece),
                 [&](std::size_t i) { std::sort(at(i * piece), at((i + 1) * piece)); });
    for (std::size_t sorted = piece; sorted < values.size(); sorted *= 2) {
        parallel_for(context, pieces_of(2 * sorted), [&](std::size_t i) {
            const auto first = at(2 * i * sorted);
            const auto middle = at((2 * i + 1) * sorted);
            const auto last = at((2 * i + 2) * sorted);
            std::vector<T> merged(last - first);
            std::merge(first, middle, middle, last, merged.begin());
            std::ranges::copy(merged, first);
        });
    }
}

}  // namespace tafoni
