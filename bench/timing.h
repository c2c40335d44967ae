// Timing helpers that the benchmarks share.
#pragma once

#include <tafoni/core/context.h>

#include <algorithm>
#include <cassert>
#include <chrono>
#include <vector>

namespace tafoni::bench {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

template <class Work>
double seconds_of(const Work& work) {
    const auto start = Clock::now();
    work();
    return seconds_since(start);
}

inline double median(std::vector<double> values) {
    assert(!values.empty());
    std::ranges::sort(values);
    return values[values.size() / 2];
}

inline const Context& one_thread() {
    static const Context context = {make_executor(1)};
    return context;
}

}  // namespace tafoni::bench
