#pragma once

#include "fill/darts/batch.h"

#include <span>

namespace tafoni::fill {

/// One prototype's darts, which arrive by place and leave by time.
class Pool {
public:
    /// `expected` is about how many darts will be taken.
    Pool(std::size_t parts, std::size_t expected);

    /// Different parts may be set at the same time.
    void set_part(std::size_t part, std::span<const Dart> darts);

    [[nodiscard]] std::size_t size() const;

    /// The next few thousand darts, earliest first, or none once all are gone. `meanwhile` is run beside
    /// the sorting, and may still read the last window.
    std::span<Dart> next_window(
        const Context& context, const std::function<void()>& meanwhile = [] {});

private:
    /// Its darts by slice of time.
    struct Part {
        std::vector<Dart> darts;
        std::vector<std::uint32_t> starts;
    };

    void sort_slice(std::size_t slice, std::span<Dart> sorted) const;

    std::vector<Part> parts_;
    /// A time's upper bits, this many, give its slice.
    int slice_bits_;
    std::size_t next_slice_ = 0;
    /// Slices are sorted a few at a time, so that no second copy of all the darts is made.
    std::vector<Dart> window_;
    std::vector<Dart> last_window_;
};

}  // namespace tafoni::fill
