#include "terrain/eroded/dem_roughness.h"

#include <tafoni/core/bounds.h>

#include "asset/bands.h"
#include "relief/neighbourhood.h"

#include <algorithm>
#include <cmath>

namespace tafoni::terrain {
namespace {

/// The limits of `error_ratio`: the factor by which the interpolation error shrinks when the spacing is
/// halved. It is low for smooth land and high for rough land.
constexpr Range error_ratio_limits = {0.25, 0.7};
/// detail multiplier = detail_per_error * error_ratio^2 * local interpolation error / local rise, clamped to
/// `detail_limits`. A larger constant would match real slopes no better, and would add to the height error.
constexpr double detail_per_error = 9.7;
constexpr Range detail_limits = {0.2, 3};

/// Reads the grid, continuing its slopes past the edges by point reflection.
float extended_height(const Grid<float>& grid, int x, int z) {
    const int edge_x = std::clamp(x, 0, grid.width() - 1);
    const int edge_z = std::clamp(z, 0, grid.height() - 1);
    if (edge_x == x && edge_z == z) return grid(x, z);
    return 2 * grid(edge_x, edge_z) - grid(std::clamp(2 * edge_x - x, 0, grid.width() - 1),
                                           std::clamp(2 * edge_z - z, 0, grid.height() - 1));
}

/// Evaluates `measure(height)` at each node, where `height(dx, dz)` reads a neighbour at most `radius` nodes
/// away.
template <class Measure>
Grid<float> apply_stencil(const Grid<float>& grid, int radius, const Context& context,
                          const Measure& measure) {
    Grid<float> values(grid.width(), grid.height());
    const Region inner = region_of(grid).grown(-radius);
    parallel_for_samples(context, grid, [&](int x, int z) {
        values(x, z) = inner.contains(x, z)
                           ? measure([&](int dx, int dz) { return grid(x + dx, z + dz); })
                           : measure([&](int dx, int dz) { return extended_height(grid, x + dx, z + dz); });
    });
    return values;
}

/// The error of predicting each node by four-point interpolation from the nodes `step` and `3 * step` away,
/// summed over both axes.
Grid<float> interpolation_errors(const Grid<float>& grid, int step, const Context& context) {
    return apply_stencil(grid, 3 * step, context, [step](const auto& height) {
        const auto along = [&](int dx, int dz) {
            const float inner = height(-dx, -dz) + height(dx, dz);
            const float outer = height(-3 * dx, -3 * dz) + height(3 * dx, 3 * dz);
            return std::abs(height(0, 0) - (9 * inner - outer) / 16);
        };
        return along(step, 0) + along(0, step);
    });
}

/// The mean absolute height difference to a node's neighbours, summed over both axes.
Grid<float> local_rises(const Grid<float>& grid, const Context& context) {
    return apply_stencil(grid, 1, context, [](const auto& height) {
        const auto to = [&](int dx, int dz) { return std::abs(height(dx, dz) - height(0, 0)); };
        return (to(1, 0) + to(-1, 0) + to(0, 1) + to(0, -1)) / 2;
    });
}

/// A binomial filter five nodes wide.
Grid<float> binomial_blur(Grid<float> values, const Context& context) {
    Grid<float> previous_pass(values.width(), values.height());
    for (const relief::Step step : {relief::Step{1, 0}, {1, 0}, {0, 1}, {0, 1}}) {
        std::swap(values, previous_pass);
        parallel_for_samples(context, values, [&](int x, int z) {
            const float sides = previous_pass(std::max(x - step.x, 0), std::max(z - step.z, 0)) +
                                previous_pass(std::min(x + step.x, values.width() - 1),
                                              std::min(z + step.z, values.height() - 1));
            values(x, z) = previous_pass(x, z) / 2 + sides / 4;
        });
    }
    return values;
}

}  // namespace

double sequential_sum(const Grid<float>& values, const Context& context) {
    double sum = 0;
    for_each_sample(context, values, [&](float value) { sum += value; });
    return sum;
}

Grid<float> dem_roughness(const Grid<float>& heights, const Context& context) {
    const double coarse_error = sequential_sum(interpolation_errors(heights, 2, context), context);
    Grid<float> errors = interpolation_errors(heights, 1, context);
    const double fine_error = sequential_sum(errors, context);
    errors = binomial_blur(std::move(errors), context);
    const Grid<float> rises = binomial_blur(local_rises(heights, context), context);
    const double error_ratio = coarse_error > 0 ? std::clamp(fine_error / coarse_error,
                                                             error_ratio_limits.low, error_ratio_limits.high)
                                                : error_ratio_limits.low;
    // Each error is overwritten with its node's detail multiplier.
    parallel_for_samples(context, errors, [&](int x, int z) {
        const float rise = rises(x, z);
        const double detail =
            rise > 0 ? detail_per_error * error_ratio * error_ratio * errors(x, z) / rise : 0;
        errors(x, z) = static_cast<float>(std::clamp(detail, detail_limits.low, detail_limits.high));
    });
    return errors;
}

}  // namespace tafoni::terrain
