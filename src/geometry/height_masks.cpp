#include "geometry/height_masks.h"

#include "core/vector_math.h"
#include "geometry/primitives.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/height_masks.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

/// The change of slope that gives a curvature of 0.75.
constexpr float half_curvature = 0.25F;
constexpr int horizon_directions = 12;
/// In samples. They stop short of the border, which leaves room for a vector to overrun a row.
constexpr std::array horizon_distances = {1.0, 2.0, 3.0, 5.0, 8.0, 12.0, 19.0, 30.0};

/// Stores `value_at(heights)` for each vector of samples, where `heights` points to its first sample.
template <class ValueAt>
HWY_INLINE void for_each_vector(GridView<const float> bordered, GridView<float> out,
                                const ValueAt& value_at) {
    assert(bordered.width == out.width + 2 * height_mask_border);
    assert(bordered.height == out.height + 2 * height_mask_border);
    std::vector<float> line(out.width + lanes);
    for (int row = 0; row < out.height; ++row) {
        const float* heights = &bordered(height_mask_border, height_mask_border + row);
        for (int i = 0; i < out.width; i += lanes) store(value_at(heights + i), &line[i]);
        std::copy_n(line.begin(), out.width, out.row(row).begin());
    }
}

/// For `x` of at least 0, to within 0.001 degrees (Abramowitz and Stegun, 4.4.47).
HWY_INLINE Floats atan_degrees(Floats x) {
    const Floats t = hn::Min(x, splat(1)) / hn::Max(x, splat(1));
    Floats sum = splat(0.0208351F);
    for (const float coefficient : {-0.085133F, 0.180141F, -0.3302995F, 0.999866F})
        sum = sum * t * t + splat(coefficient);
    const Floats degrees = sum * t * splat(57.29578F);
    return hn::IfThenElse(x > splat(1), splat(90) - degrees, degrees);
}

}  // namespace

void slope_kernel(GridView<const float> bordered, float spacing, GridView<float> out) {
    for_each_vector(bordered, out, [&](const float* here) HWY_ATTR {
        // Differences come first, since sums of great heights would round.
        const auto rise = [&](std::ptrdiff_t along, std::ptrdiff_t aside) HWY_ATTR {
            const auto across = [&](const float* at) HWY_ATTR { return load(at + along) - load(at - along); };
            return across(here - aside) + across(here + aside) + splat(2) * across(here);
        };
        const Floats east = rise(1, bordered.stride);
        const Floats south = rise(bordered.stride, 1);
        return atan_degrees(hn::Sqrt(east * east + south * south) * splat(1 / (8 * spacing)));
    });
}

void curvature_kernel(GridView<const float> bordered, float spacing, GridView<float> out) {
    for_each_vector(bordered, out, [&](const float* here) HWY_ATTR {
        const auto bending = [&](std::ptrdiff_t lag) HWY_ATTR {
            const auto drop = [&](std::ptrdiff_t offset)
                                  HWY_ATTR { return load(here) - load(here + offset); };
            return (drop(lag) + drop(-lag) + drop(lag * bordered.stride) + drop(-lag * bordered.stride)) *
                   splat(1 / (static_cast<float>(lag) * spacing));
        };
        const Floats mean = (bending(1) + bending(3)) * splat(0.5F);
        return splat(0.5F) + splat(0.5F) * mean / (hn::Abs(mean) + splat(half_curvature));
    });
}

void sky_view_kernel(GridView<const float> bordered, float spacing, GridView<float> out) {
    struct Step {
        std::ptrdiff_t offset;
        float per_run;
    };
    std::vector<std::array<Step, horizon_distances.size()>> rays;
    for (const glm::dvec2& direction : ellipse_loop({1, 1}, horizon_directions)) {
        std::ranges::transform(horizon_distances, rays.emplace_back().begin(), [&](double distance) {
            // The small excess keeps halves from rounding differently on opposite sides.
            const glm::dvec2 step = glm::floor(direction * (distance + 0.01) + 0.5);
            return Step{static_cast<int>(step.y) * bordered.stride + static_cast<int>(step.x),
                        static_cast<float>(1 / (math::length(step) * spacing))};
        });
    }
    for_each_vector(bordered, out, [&](const float* here) HWY_ATTR {
        Floats sum = splat(0);
        for (const auto& ray : rays) {
            Floats horizon = splat(0);
            for (const Step& step : ray)
                horizon = hn::Max(horizon, (load(here + step.offset) - load(here)) * splat(step.per_run));
            // The squared cosine of the horizon's elevation.
            sum += splat(1) / (splat(1) + horizon * horizon);
        }
        return sum / splat(horizon_directions);
    });
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(slope_kernel);
HWY_EXPORT(curvature_kernel);
HWY_EXPORT(sky_view_kernel);

void slope_degrees(GridView<const float> bordered, double spacing, GridView<float> out) {
    HWY_DYNAMIC_DISPATCH(slope_kernel)(bordered, static_cast<float>(spacing), out);
}

void curvature_mask(GridView<const float> bordered, double spacing, GridView<float> out) {
    HWY_DYNAMIC_DISPATCH(curvature_kernel)(bordered, static_cast<float>(spacing), out);
}

void sky_view_mask(GridView<const float> bordered, double spacing, GridView<float> out) {
    HWY_DYNAMIC_DISPATCH(sky_view_kernel)(bordered, static_cast<float>(spacing), out);
}

}  // namespace tafoni
#endif
