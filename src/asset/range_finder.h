// A vectorised minimum and maximum of samples.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/bounds.h>

#include <limits>

namespace tafoni {

/// The minimum and maximum of the samples added, whatever their order. NaN is ignored.
class RangeFinder {
public:
    void add(GridView<const float> samples);
    void add(const RangeFinder& other);

    /// 0..0 if it has seen no number.
    [[nodiscard]] Range range() const;

private:
    float low_ = std::numeric_limits<float>::infinity();
    float high_ = -std::numeric_limits<float>::infinity();
};

}  // namespace tafoni
