#include "geometry/horizons.h"

#include "geometry/grid_mesh.h"
#include "geometry/primitives.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/horizons.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {

/// Raises each of `steepest` to the rise from `here` to `there`.
void look_along(const float* here, const float* there, float per_run, std::span<float> steepest) {
    const auto count = static_cast<int>(steepest.size());
    float* rises = steepest.data();
    int i = 0;
    for (; i + lanes <= count; i += lanes)
        store(hn::Max(load(rises + i), (load(there + i) - load(here + i)) * splat(per_run)), rises + i);
    for (; i < count; ++i) rises[i] = std::max(rises[i], (there[i] - here[i]) * per_run);
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {
namespace {

HWY_EXPORT(look_along);

/// How far a look goes, as a share of the width.
constexpr double farthest_look = 0.15;
constexpr int sky_directions = 16;
constexpr double sky_growth = 1.4;

}  // namespace

int Horizons::within(int index, int count) const {
    if (index >= 0 && index < count) return index;
    return wraps_ ? (index % count + count) % count : std::clamp(index, 0, count - 1);
}

float Horizons::height(int column, int row) const {
    const Grid<float>& heights = relief_.heights;
    return heights(within(column, heights.width()), within(row, heights.height()));
}

glm::vec3 Horizons::normal(int column, int row) const {
    const auto per_metre = static_cast<float>(0.5 / relief_.place.spacing);
    return slope_normal((height(column + 1, row) - height(column - 1, row)) * per_metre,
                        (height(column, row + 1) - height(column, row - 1)) * per_metre);
}

void Horizons::steepest_rises(int row, const glm::dvec2& direction, double growth,
                              std::span<float> rises) const {
    const Grid<float>& heights = relief_.heights;
    const int width = heights.width();
    const float* here = heights.row(row).data();
    std::ranges::fill(rises, 0);
    for (double distance = 1; distance <= std::max(farthest_look * width, 1.0);
         distance = std::max(distance + 1, distance * growth)) {
        const glm::ivec2 step(glm::floor(direction * distance + 0.5));
        const auto per_run = static_cast<float>(1 / (glm::length(glm::dvec2(step)) * relief_.place.spacing));
        const float* there = heights.row(within(row + step.y, heights.height())).data();
        const auto look = [&](int first, int count, int other) {
            HWY_DYNAMIC_DISPATCH(look_along)
            (here + first, there + other, per_run, rises.subspan(first, count));
        };
        // The columns whose looks stay within the row, and then those that pass an end.
        const int inside = width - std::min(std::abs(step.x), width);
        if (inside > 0) look(std::max(-step.x, 0), inside, std::max(step.x, 0));
        const int first = step.x < 0 ? 0 : inside;
        if (wraps_) {
            look(first, width - inside, within(first + step.x, width));
            continue;
        }
        const float edge = there[step.x < 0 ? 0 : width - 1];
        for (int column = first; column < first + width - inside; ++column)
            rises[column] = std::max(rises[column], (edge - here[column]) * per_run);
    }
}

void Horizons::open_sky(int row, std::span<float> shares) const {
    std::vector<float> rises(shares.size());
    std::ranges::fill(shares, 0);
    for (const glm::dvec2& direction : oval({1, 1}, sky_directions)) {
        steepest_rises(row, direction, sky_growth, rises);
        // The square of the cosine of the horizon's height.
        for (std::size_t i = 0; i < shares.size(); ++i)
            shares[i] += 1 / ((1 + rises[i] * rises[i]) * sky_directions);
    }
}

}  // namespace tafoni
#endif
