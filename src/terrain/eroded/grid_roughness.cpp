#include "terrain/eroded/grid_roughness.h"

#include <tafoni/core/bounds.h>

#include "asset/bands.h"
#include "relief/neighbourhood.h"

#include <algorithm>
#include <cmath>

namespace tafoni::terrain {
namespace {

/// What halving the spacing does to the error, from the smoothest land to the roughest.
constexpr Range shrinkings = {0.25, 0.7};
/// Detail for each unit of predicted error over slope. More would match real slopes no better, and add to the
/// error.
constexpr double detail_per_error = 9.7;
constexpr Range details = {0.2, 3};

/// The grid, carried on past its edges with its slopes.
float extended(const Grid<float>& grid, int x, int z) {
    const int edge_x = std::clamp(x, 0, grid.width() - 1);
    const int edge_z = std::clamp(z, 0, grid.height() - 1);
    if (edge_x == x && edge_z == z) return grid(x, z);
    return 2 * grid(edge_x, edge_z) - grid(std::clamp(2 * edge_x - x, 0, grid.width() - 1),
                                           std::clamp(2 * edge_z - z, 0, grid.height() - 1));
}

/// Gives each node measure(the height so many columns and rows from it), where those are `reach` at most.
template <class Measure>
Grid<float> measured(const Grid<float>& grid, int reach, const Context& context, const Measure& measure) {
    Grid<float> values(grid.width(), grid.height());
    const Region inner = region_of(grid).grown(-reach);
    parallel_for_samples(context, grid, [&](int x, int z) {
        values(x, z) = inner.contains(x, z)
                           ? measure([&](int dx, int dz) { return grid(x + dx, z + dz); })
                           : measure([&](int dx, int dz) { return extended(grid, x + dx, z + dz); });
    });
    return values;
}

/// How far the four-point rule misses each node from those `step` and three times that away, along both axes.
Grid<float> misses_of(const Grid<float>& grid, int step, const Context& context) {
    return measured(grid, 3 * step, context, [step](const auto& height) {
        const auto along = [&](int dx, int dz) {
            const float inner = height(-dx, -dz) + height(dx, dz);
            const float outer = height(-3 * dx, -3 * dz) + height(3 * dx, 3 * dz);
            return std::abs(height(0, 0) - (9 * inner - outer) / 16);
        };
        return along(step, 0) + along(0, step);
    });
}

Grid<float> rises_of(const Grid<float>& grid, const Context& context) {
    return measured(grid, 1, context, [](const auto& height) {
        const auto to = [&](int dx, int dz) { return std::abs(height(dx, dz) - height(0, 0)); };
        return (to(1, 0) + to(-1, 0) + to(0, 1) + to(0, -1)) / 2;
    });
}

/// A binomial filter five nodes wide.
Grid<float> smoothed(Grid<float> values, const Context& context) {
    Grid<float> before(values.width(), values.height());
    for (const relief::Step step : {relief::Step{1, 0}, {1, 0}, {0, 1}, {0, 1}}) {
        std::swap(values, before);
        parallel_for_samples(context, values, [&](int x, int z) {
            const float sides =
                before(std::max(x - step.x, 0), std::max(z - step.z, 0)) +
                before(std::min(x + step.x, values.width() - 1), std::min(z + step.z, values.height() - 1));
            values(x, z) = before(x, z) / 2 + sides / 4;
        });
    }
    return values;
}

}  // namespace

double sum_of(const Grid<float>& values, const Context& context) {
    double sum = 0;
    for_each_sample(context, values, [&](float value) { sum += value; });
    return sum;
}

Grid<float> grid_roughness(const Grid<float>& heights, const Context& context) {
    const double far = sum_of(misses_of(heights, 2, context), context);
    Grid<float> misses = misses_of(heights, 1, context);
    const double near = sum_of(misses, context);
    misses = smoothed(std::move(misses), context);
    const Grid<float> rises = smoothed(rises_of(heights, context), context);
    const double shrinking =
        far > 0 ? std::clamp(near / far, shrinkings.low, shrinkings.high) : shrinkings.low;
    parallel_for_samples(context, misses, [&](int x, int z) {
        const float risen = rises(x, z);
        const double detail = risen > 0 ? detail_per_error * shrinking * shrinking * misses(x, z) / risen : 0;
        misses(x, z) = static_cast<float>(std::clamp(detail, details.low, details.high));
    });
    return misses;
}

}  // namespace tafoni::terrain
