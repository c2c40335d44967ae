// Sorts darts by time. A dart is a random trial position for a shape, and its time is a uniform random 32-bit
// number that fixes the order of trials. The range of times is cut into equal slices, which are sorted on
// demand, a few at a time. Each sorted run is called a window.
#pragma once

#include "fill/darts/batch.h"

#include <span>

namespace tafoni::fill {

/// The darts for one prototype (distinct shape), which are added in spatial order and taken in order of time.
class DartQueue {
public:
    /// `parts` is the number of tasks that will add darts, and `expected` about how many darts will be taken.
    DartQueue(std::size_t parts, std::size_t expected);

    /// Stores the darts that the task numbered `part` produced. Different parts may be set concurrently.
    void set_part(std::size_t part, std::span<const Dart> darts);

    [[nodiscard]] std::size_t size() const;

    /// The next few thousand darts, earliest first, or none once all are taken. `concurrent_task` runs
    /// alongside the sorting, and may still read the previous window.
    std::span<Dart> next_window(
        const Context& context, const std::function<void()>& concurrent_task = [] {});

private:
    /// One task's darts, grouped by time slice, and where each slice starts.
    struct Part {
        std::vector<Dart> darts;
        std::vector<std::uint32_t> starts;
    };

    /// Gathers one slice's darts from all parts into `sorted`, in order of time.
    void sort_slice(std::size_t slice, std::span<Dart> sorted) const;

    std::vector<Part> parts_;
    /// This many upper bits of a dart's time give its slice.
    int slice_bits_;
    std::size_t next_slice_ = 0;
    /// Slices are sorted a few at a time, so that no second copy of all the darts is made.
    std::vector<Dart> window_;
    std::vector<Dart> last_window_;  ///< The previous window, kept alive for `concurrent_task`.
};

}  // namespace tafoni::fill
