// A void is first spanned by a membrane (Laplace's equation), which stays between the heights around it
// however large it is. A membrane meets its rim at a crease, so near the rim it is then bent like a thin
// plate (minimum curvature), which also carries ridges and valleys across narrow voids.
#include "io/fill_voids.h"

#include "asset/bands.h"
#include "core/progress.h"
#include "io/multigrid.h"

#include <cmath>

namespace tafoni::io {
namespace {

/// How many cells into a void the surrounding slopes carry on.
constexpr int rim_cells = 6;
/// A solver stops once its error has shrunk to this share.
constexpr double membrane_tolerance = 1e-5;
constexpr double plate_tolerance = 1e-3;
/// Bounds the time that any pattern of voids can take.
constexpr int most_iterations = 60;

Grid<float> zeros_like(const Grid<float>& grid, const Context& context) {
    Grid<float> zeros(grid.width(), grid.height());
    for_each_band(context, region_of(zeros),
                  [&](const Region& band) { std::ranges::fill(samples_in(zeros, band), 0.0F); });
    return zeros;
}

/// Moves the heights on `cells` until apply(heights) is zero there, by preconditioned conjugate gradients.
/// Both apply(from, to) and precondition(from, to) are linear, and write on `cells` alone.
template <class Apply, class Precondition>
void solve(Grid<float>& heights, const Runs& cells, double tolerance, const Context& context,
           const Apply& apply, const Precondition& precondition) {
    Grid<float> residuals = zeros_like(heights, context);
    Grid<float> directions = zeros_like(heights, context);
    Grid<float> scratches = zeros_like(heights, context);
    float* const height = heights.data();
    float* const residual = residuals.data();
    float* const direction = directions.data();
    float* const scratch = scratches.data();
    const auto dot = [&](const float* a, const float* b) {
        double sum = 0;
        for_each_cell(context, cells, [&](const Run&, int i) { sum += double{a[i]} * b[i]; });
        return sum;
    };

    apply(height, residual);
    double first_error = 0;
    double last_error = 0;
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
        report_progress(context, "filling voids", static_cast<double>(iteration) / most_iterations);
        precondition(residual, scratch);
        const double error = dot(residual, scratch);
        if (iteration == 0) first_error = last_error = error;
        if (!(error > tolerance * tolerance * first_error)) return;
        const auto carry = static_cast<float>(error / last_error);
        last_error = error;
        for_each_cell(context, cells,
                      [&](const Run&, int i) { direction[i] = scratch[i] + carry * direction[i]; });

        apply(direction, scratch);
        const double stiffness = dot(direction, scratch);
        if (!(stiffness > 0)) return;
        const auto step = static_cast<float>(error / stiffness);
        for_each_cell(context, cells, [&](const Run&, int i) {
            height[i] -= step * direction[i];
            residual[i] -= step * scratch[i];
        });
    }
}

void take_bulges(const Context& context, const Runs& cells, const float* from, float* to) {
    for_each_cell(context, cells, [&](const Run& run, int i) { to[i] = run.bulge(from, i); });
}

/// Turns a mask of the voids into the steps from each to known ground, up to one more than the rim's width.
void measure_depths(const Runs& voids, std::uint8_t* depth, const Context& context) {
    const auto approach = [&](int i, int one, int other) {
        depth[i] = std::min<int>(depth[i], 1 + std::min(depth[i + one], depth[i + other]));
    };
    for_each_cell(context, voids, [&](const Run&, int i) { depth[i] = rim_cells + 1; });
    for_each_cell(context, voids, [&](const Run& run, int i) { approach(i, run.west, run.north); });
    // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot compile libstdc++'s reverse_view.
    for (auto run = voids.rbegin(); run != voids.rend(); ++run) {
        for (int i = run->end - 1; i >= run->begin; --i) approach(i, run->east, run->south);
    }
}

void span_membrane(Grid<float>& heights, Multigrid& multigrid, const Context& context) {
    const Runs& voids = multigrid.cells();
    solve(
        heights, voids, membrane_tolerance, context,
        [&](const float* from, float* to) { take_bulges(context, voids, from, to); },
        [&](const float* from, float* to) { multigrid.solve(from, to); });
}

void bend_rim(Grid<float>& heights, const Grid<std::uint8_t>& depths, const Context& context) {
    const Extent<int> size = {heights.width(), heights.height()};
    const auto on_rim = [&](int column, int row) {
        const int depth = depths(std::clamp(column, 0, size.width - 1), std::clamp(row, 0, size.height - 1));
        return depth > 0 && depth <= rim_cells;
    };
    const Runs rim = runs_where(context, size, on_rim);
    const Runs around_rim = runs_where(context, size, [&](int column, int row) {
        return on_rim(column, row) || on_rim(column - 1, row) || on_rim(column + 1, row) ||
               on_rim(column, row - 1) || on_rim(column, row + 1);
    });

    Grid<float> bulges(size.width, size.height);
    const auto bend = [&](const float* from, float* to) {
        take_bulges(context, around_rim, from, bulges.data());
        take_bulges(context, rim, bulges.data(), to);
    };
    const auto unchanged = [&](const float* from, float* to) {
        for_each_cell(context, rim, [&](const Run&, int i) { to[i] = from[i]; });
    };
    solve(heights, rim, plate_tolerance, context, bend, unchanged);
}

float mean_of_known(const Grid<float>& heights, const Context& context) {
    double sum = 0;
    double count = 0;
    for_each_sample(context, heights, [&](float height) {
        if (std::isnan(height)) return;
        sum += height;
        ++count;
    });
    return static_cast<float>(sum / count);
}

}  // namespace

void fill_voids(Grid<float>& heights, const Context& context) {
    Grid<std::uint8_t> voids(heights.width(), heights.height());
    parallel_for_samples(context, heights,
                         [&](int column, int row) { voids(column, row) = std::isnan(heights(column, row)); });
    Multigrid multigrid(voids, context);

    const float start = mean_of_known(heights, context);
    for_each_cell(context, multigrid.cells(), [&](const Run&, int i) { heights.data()[i] = start; });
    span_membrane(heights, multigrid, progress_share(context, 0, 0.5));
    measure_depths(multigrid.cells(), voids.data(), context);
    bend_rim(heights, voids, progress_share(context, 0.5, 1));
}

}  // namespace tafoni::io
