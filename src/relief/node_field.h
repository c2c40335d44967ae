// A padded 2D array over a `Region` (a rectangle of grid nodes), which SIMD kernels may read past the ends
// of.
#pragma once

#include <tafoni/asset/grid.h>

#include "asset/region.h"
#include "core/scratch.h"

#include <algorithm>
#include <cstring>

namespace tafoni::relief {

/// How many rows a kernel may read before a field's first node and after its last.
inline constexpr int field_padding_rows = 4;

/// A value at each node of a region, row by row, with zeros before and after. Kernels treat it as one long
/// row, so their results near the region's edges are wrong, and callers must discard that border.
template <class T>
class NodeField {
public:
    /// Leaves the values unset.
    explicit NodeField(const Region& region)
        : region_(region),
          storage_((std::size_t{2} * padding(region) + region.size()) * sizeof(T)),
          values_(static_cast<T*>(storage_.data()) + padding(region)) {
        std::fill_n(values_ - padding(region), padding(region), T{});
        std::fill_n(end(), padding(region), T{});
    }
    NodeField(const Region& region, T value) : NodeField(region) { std::fill(begin(), end(), value); }

    [[nodiscard]] NodeField clone() const {
        NodeField result(region_);
        std::copy(begin(), end(), result.begin());
        return result;
    }

    [[nodiscard]] const Region& region() const { return region_; }
    [[nodiscard]] int size() const { return region_.size(); }

    [[nodiscard]] T* begin() { return values_; }
    [[nodiscard]] const T* begin() const { return values_; }
    [[nodiscard]] T* end() { return values_ + size(); }
    [[nodiscard]] const T* end() const { return values_ + size(); }
    [[nodiscard]] T& operator[](int index) { return values_[index]; }
    [[nodiscard]] const T& operator[](int index) const { return values_[index]; }

    [[nodiscard]] GridView<T> view() { return view(region_); }
    [[nodiscard]] GridView<const T> view() const { return view(region_); }
    [[nodiscard]] GridView<T> view(const Region& part) {
        return {values_ + region_.index(part.x, part.z), part.width, part.height, region_.width};
    }
    [[nodiscard]] GridView<const T> view(const Region& part) const {
        return {values_ + region_.index(part.x, part.z), part.width, part.height, region_.width};
    }

private:
    /// The number of values before the first node, and after the last: `field_padding_rows` rows, plus at
    /// least 64 for the widest vector, as a multiple of 64 to keep the cache-line alignment.
    static int padding(const Region& region) {
        return (field_padding_rows * (region.width + 1) + 127) / 64 * 64;
    }

    Region region_;
    Scratch storage_;  ///< Uninitialised memory for the values and their padding.
    T* values_;
};

}  // namespace tafoni::relief
