#include "geometry/horizons.h"

#include "core/vector_math.h"
#include "geometry/grid_mesh.h"
#include "geometry/primitives.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cassert>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/horizons.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {

/// Raises each of `steepest` to the slope from the height `here` to the height `there`, where that is
/// steeper. `per_run` is one over their horizontal distance.
void raise_horizons_kernel(const float* here, const float* there, float per_run, std::span<float> steepest) {
    const auto count = static_cast<int>(steepest.size());
    float* slopes = steepest.data();
    int i = 0;
    for (; i + lanes <= count; i += lanes)
        store(hn::Max(load(slopes + i), (load(there + i) - load(here + i)) * splat(per_run)), slopes + i);
    for (; i < count; ++i) slopes[i] = std::max(slopes[i], (there[i] - here[i]) * per_run);
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {
namespace {

HWY_EXPORT(raise_horizons_kernel);

/// How far the horizon is searched for, as a fraction of the heightmap's width.
constexpr double max_horizon_distance = 0.15;
constexpr int sky_directions = 16;
constexpr double sky_step_growth = 1.4;

}  // namespace

int Horizons::edge_index(int index, int count) const {
    if (index >= 0 && index < count) return index;
    return wraps_ ? (index % count + count) % count : std::clamp(index, 0, count - 1);
}

float Horizons::height(int column, int row) const {
    const Grid<float>& heights = heightfield_.heights;
    return heights(edge_index(column, heights.width()), edge_index(row, heights.height()));
}

glm::vec3 Horizons::normal(int column, int row) const {
    const auto per_metre = static_cast<float>(0.5 / heightfield_.place.spacing);
    return slope_normal((height(column + 1, row) - height(column - 1, row)) * per_metre,
                        (height(column, row + 1) - height(column, row - 1)) * per_metre);
}

void Horizons::horizon_slopes(int row, const glm::dvec2& direction, double growth,
                              std::span<float> slopes) const {
    const Grid<float>& heights = heightfield_.heights;
    const int width = heights.width();
    assert(std::ssize(slopes) >= width);
    const float* here = heights.row(row).data();
    std::ranges::fill(slopes, 0);
    for (double distance = 1; distance <= std::max(max_horizon_distance * width, 1.0);
         distance = std::max(distance + 1, distance * growth)) {
        const glm::ivec2 step(glm::floor(direction * distance + 0.5));
        const auto per_run =
            static_cast<float>(1 / (math::length(glm::dvec2(step)) * heightfield_.place.spacing));
        const float* there = heights.row(edge_index(row + step.y, heights.height())).data();
        // Compares `count` columns from `first` on with those of the other row from `other` on.
        const auto compare_columns = [&](int first, int count, int other) {
            HWY_DYNAMIC_DISPATCH(raise_horizons_kernel)
            (here + first, there + other, per_run, slopes.subspan(first, count));
        };
        // First the columns whose distant sample lies within the row, and then those whose sample is wrapped
        // or clamped.
        const int unwrapped_columns = width - std::min(std::abs(step.x), width);
        if (unwrapped_columns > 0)
            compare_columns(std::max(-step.x, 0), unwrapped_columns, std::max(step.x, 0));
        const int first = step.x < 0 ? 0 : unwrapped_columns;
        if (wraps_) {
            compare_columns(first, width - unwrapped_columns, edge_index(first + step.x, width));
            continue;
        }
        const float edge = there[step.x < 0 ? 0 : width - 1];
        for (int column = first; column < first + width - unwrapped_columns; ++column)
            slopes[column] = std::max(slopes[column], (edge - here[column]) * per_run);
    }
}

void Horizons::sky_visibility(int row, std::span<float> visibility) const {
    std::vector<float> slopes(visibility.size());
    std::ranges::fill(visibility, 0);
    for (const glm::dvec2& direction : ellipse_loop({1, 1}, sky_directions)) {
        horizon_slopes(row, direction, sky_step_growth, slopes);
        // The squared cosine of the horizon's elevation angle.
        for (std::size_t i = 0; i < visibility.size(); ++i)
            visibility[i] += 1 / ((1 + slopes[i] * slopes[i]) * sky_directions);
    }
}

}  // namespace tafoni
#endif
