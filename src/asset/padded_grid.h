// A scratch grid that SIMD loops may overrun.
#pragma once

#include <tafoni/asset/grid.h>

#include "core/scratch.h"
#include "core/widest_vector.h"

#include <algorithm>

namespace tafoni {

/// Working storage for vector code: a grid whose last sample is followed by a vector of zeros, so that a loop
/// over a row needs no scalar tail. The samples themselves start unset.
template <class T>
class PaddedGrid {
public:
    PaddedGrid(int width, int height)
        : storage_((std::size_t{1} * width * height + widest_vector) * sizeof(T)),
          view_{static_cast<T*>(storage_.data()), width, height} {
        std::fill_n(view_.data + view_.stride * height, widest_vector, T{});
    }

    [[nodiscard]] GridView<T> view() { return view_; }

private:
    Scratch storage_;
    GridView<T> view_;
};

}  // namespace tafoni
