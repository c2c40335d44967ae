#include "planet/positions.h"

#include "planet/directions.h"

#include <glm/matrix.hpp>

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

/// One axis of the turned and lengthened directions. `row` is that axis's row of the turn.
HWY_INLINE auto along(const glm::dvec3& row, Doubles x, Doubles y, Doubles z, Doubles length) {
    return hn::DemoteTo(
        singles,
        (hn::Set(doubles, row.x) * x + hn::Set(doubles, row.y) * y + hn::Set(doubles, row.z) * z) * length);
}

void place_vertices(const planet::SheetPositions::Model& model, const glm::dmat3& turn, double radius,
                    std::span<const float> heights, std::span<glm::vec3> positions) {
    const glm::dmat3 rows = glm::transpose(turn);
    const std::array<const double*, 3> axes = {model[0].data(), model[1].data(), model[2].data()};
    std::size_t i = 0;
    for (; i + hn::Lanes(doubles) <= heights.size(); i += hn::Lanes(doubles)) {
        const Doubles length =
            hn::Set(doubles, radius) + hn::PromoteTo(doubles, hn::LoadU(singles, &heights[i]));
        const Doubles x = hn::LoadU(doubles, axes[0] + i);
        const Doubles y = hn::LoadU(doubles, axes[1] + i);
        const Doubles z = hn::LoadU(doubles, axes[2] + i);
        hn::StoreInterleaved3(along(rows[0], x, y, z, length), along(rows[1], x, y, z, length),
                              along(rows[2], x, y, z, length), singles, &positions[i].x);
    }
    for (; i < heights.size(); ++i)
        positions[i] = turn * glm::dvec3(axes[0][i], axes[1][i], axes[2][i]) * (radius + heights[i]);
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(place_vertices);

planet::SheetPositions::SheetPositions(int level, double radius) : radius_(radius) {
    // In strips, which stay in the processor's cache.
    constexpr int strip_rows = 32;
    const Region whole = whole_sheet(level);
    for (std::vector<double>& axis : model_) axis.resize(whole.size());
    std::size_t index = 0;
    for (int row = 0; row < whole.height; row += strip_rows) {
        for (const glm::dvec3& direction :
             model_directions(level, overlap(whole, {0, row, whole.width, strip_rows}))) {
            for (int axis = 0; axis < 3; ++axis) model_[axis][index] = direction[axis];
            ++index;
        }
    }
}

void planet::SheetPositions::place(int sheet, std::span<const float> heights,
                                   std::span<glm::vec3> positions) const {
    HWY_DYNAMIC_DISPATCH(place_vertices)(model_, turn_of(sheet), radius_, heights, positions);
}

}  // namespace tafoni
#endif
