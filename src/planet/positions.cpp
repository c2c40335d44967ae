#include "planet/positions.h"

#include "core/vector_math.h"
#include "planet/directions.h"

#include <cassert>

// Highway compiles this file once for each SIMD instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "planet/positions.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, 8> doubles;
constexpr hn::Rebind<float, decltype(doubles)> singles;
using Doubles = decltype(hn::Zero(doubles));

/// One coordinate of the rotated and scaled directions. `row` is that coordinate's row of the rotation.
HWY_INLINE auto coordinate(const glm::dvec3& row, Doubles x, Doubles y, Doubles z, Doubles length) {
    return hn::DemoteTo(
        singles,
        (hn::Set(doubles, row.x) * x + hn::Set(doubles, row.y) * y + hn::Set(doubles, row.z) * z) * length);
}

void compute_positions(const planet::SheetPositions::DirectionArrays& unrotated, const glm::dmat3& rotation,
                       double radius, std::span<const float> heights, std::span<glm::vec3> positions) {
    const glm::dmat3 rows = glm::transpose(rotation);
    const std::array<const double*, 3> axes = {unrotated[0].data(), unrotated[1].data(), unrotated[2].data()};
    std::size_t i = 0;
    for (; i + hn::Lanes(doubles) <= heights.size(); i += hn::Lanes(doubles)) {
        const Doubles length =
            hn::Set(doubles, radius) + hn::PromoteTo(doubles, hn::LoadU(singles, &heights[i]));
        const Doubles x = hn::LoadU(doubles, axes[0] + i);
        const Doubles y = hn::LoadU(doubles, axes[1] + i);
        const Doubles z = hn::LoadU(doubles, axes[2] + i);
        hn::StoreInterleaved3(coordinate(rows[0], x, y, z, length), coordinate(rows[1], x, y, z, length),
                              coordinate(rows[2], x, y, z, length), singles, &positions[i].x);
    }
    for (; i < heights.size(); ++i)
        positions[i] = rotation * glm::dvec3(axes[0][i], axes[1][i], axes[2][i]) * (radius + heights[i]);
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(compute_positions);

planet::SheetPositions::SheetPositions(int level, double radius) : radius_(radius) {
    // Computed in strips, which stay in the processor's cache.
    constexpr int strip_rows = 32;
    const Region whole = whole_sheet(level);
    for (std::vector<double>& axis : directions_) axis.resize(whole.size());
    std::size_t index = 0;
    for (int row = 0; row < whole.height; row += strip_rows) {
        for (const glm::dvec3& direction :
             sheet0_directions(level, overlap(whole, {0, row, whole.width, strip_rows}))) {
            for (int axis = 0; axis < 3; ++axis) directions_[axis][index] = direction[axis];
            ++index;
        }
    }
}

void planet::SheetPositions::compute(int sheet, std::span<const float> heights,
                                     std::span<glm::vec3> positions) const {
    assert(heights.size() == directions_[0].size() && positions.size() == heights.size());
    HWY_DYNAMIC_DISPATCH(compute_positions)(directions_, sheet_rotation(sheet), radius_, heights, positions);
}

}  // namespace tafoni
#endif
