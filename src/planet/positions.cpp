#include "planet/positions.h"

#include "core/vector_math.h"
#include "core/work.h"
#include "planet/directions.h"
#include "platform/compiler.h"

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

/// In vertices. A large sphere is bound by the speed of main memory.
constexpr std::size_t prefetch_distance = 256;

/// One coordinate of the rotated and scaled directions. `row` is that coordinate's row of the rotation.
HWY_INLINE auto coordinate(const glm::dvec3& row, Doubles x, Doubles y, Doubles z, Doubles length) {
    return hn::DemoteTo(
        singles,
        (hn::Set(doubles, row.x) * x + hn::Set(doubles, row.y) * y + hn::Set(doubles, row.z) * z) * length);
}

void compute_positions(const std::array<const double*, 3>& directions, const glm::dmat3& rotation,
                       double radius, std::span<const float> heights, std::span<glm::vec3> positions) {
    const glm::dmat3 rows = glm::transpose(rotation);
    const std::array<const double*, 3> axes = directions;
    std::size_t i = 0;
    for (; i + hn::Lanes(doubles) <= heights.size(); i += hn::Lanes(doubles)) {
        if (i + prefetch_distance < heights.size()) {
            prefetch(&heights[i + prefetch_distance]);
            // Eight positions span two cache lines.
            prefetch(&positions[i + prefetch_distance - 4]);
            prefetch(&positions[i + prefetch_distance]);
        }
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

void planet::place_vertices(int level, double radius, std::span<const float> heights,
                            std::span<glm::vec3> positions, const Context& context) {
    // A strip's directions stay in the processor's cache while they are rotated to each sheet.
    constexpr int strip_vertices = 8192;
    const Region whole = whole_sheet(level);
    const int rows = std::clamp(strip_vertices / whole.width, std::min(4, whole.height), whole.height);
    parallel_for(context, whole.height / rows, [&](std::size_t index) {
        const Region strip = {0, static_cast<std::int64_t>(index) * rows, whole.width, rows};
        const Grid<glm::dvec3> directions = sheet0_directions(level, strip);
        Grid<double> axes(strip.size(), 3);
        for (int i = 0; i < strip.size(); ++i) {
            for (int axis = 0; axis < 3; ++axis) axes(i, axis) = directions.data()[i][axis];
        }
        for (int sheet = 0; sheet < planet_sheets; ++sheet) {
            const std::size_t first = static_cast<std::size_t>(sheet) * whole.size() + index * strip.size();
            HWY_DYNAMIC_DISPATCH(compute_positions)
            ({&axes(0, 0), &axes(0, 1), &axes(0, 2)}, sheet_rotation(sheet), radius,
             heights.subspan(first, strip.size()), positions.subspan(first, strip.size()));
        }
    });
}

}  // namespace tafoni
#endif
