// Fills voids in two passes. The first solves Laplace's equation (a membrane), which stays within the
// surrounding heights however large the void is, but leaves a crease at the rim. The second solves the
// biharmonic equation (a thin plate, or minimum curvature) near the rim, which removes the crease and carries
// ridges and valleys across narrow voids.
#include "io/fill_voids.h"

#include "asset/bands.h"
#include "core/progress.h"
#include "io/multigrid.h"

#include <cassert>
#include <cmath>

namespace tafoni::io {
namespace {

/// The width of the rim: void cells belong to it if they are within this Manhattan distance of a known
/// height.
constexpr int rim_cells = 6;
/// Each solver stops when its residual has shrunk by this factor.
constexpr double membrane_tolerance = 1e-5;
constexpr double plate_tolerance = 1e-3;
/// Bounds the time that any pattern of voids can take.
constexpr int max_solver_iterations = 60;

Grid<float> zeros_like(const Grid<float>& grid, const Context& context) {
    Grid<float> zeros(grid.width(), grid.height());
    for_each_band(context, region_of(zeros),
                  [&](const Region& band) { std::ranges::fill(samples_in(zeros, band), 0.0F); });
    return zeros;
}

/// Solves apply(heights) = 0 on `cells` (a run-length encoded set) by preconditioned conjugate gradients.
/// Heights elsewhere are the fixed boundary. Both apply(from, to) and precondition(from, to) are linear, and
/// write only on `cells`.
template <class Apply, class Precondition>
void conjugate_gradients(Grid<float>& heights, const CellRuns& cells, double tolerance,
                         const Context& context, const Apply& apply, const Precondition& precondition) {
    Grid<float> residuals = zeros_like(heights, context);
    Grid<float> directions = zeros_like(heights, context);
    Grid<float> scratches = zeros_like(heights, context);
    float* const height = heights.data();
    float* const residual = residuals.data();
    float* const direction = directions.data();
    float* const scratch = scratches.data();
    const auto dot = [&](const float* a, const float* b) {
        double sum = 0;
        for_each_cell(context, cells, [&](const CellRun&, int i) { sum += double{a[i]} * b[i]; });
        return sum;
    };

    // With A = apply and M = precondition: residual = A * height, and residual_norm = dot(residual, M *
    // residual). This residual has the opposite sign to the textbook's, so the steps are subtracted.
    apply(height, residual);
    double first_norm = 0;
    double last_norm = 0;
    for (int iteration = 0; iteration < max_solver_iterations; ++iteration) {
        report_progress(context, "filling voids", static_cast<double>(iteration) / max_solver_iterations);
        precondition(residual, scratch);
        const double residual_norm = dot(residual, scratch);
        if (iteration == 0) first_norm = last_norm = residual_norm;
        if (!(residual_norm > tolerance * tolerance * first_norm)) return;
        const auto beta = static_cast<float>(residual_norm / last_norm);
        last_norm = residual_norm;
        for_each_cell(context, cells,
                      [&](const CellRun&, int i) { direction[i] = scratch[i] + beta * direction[i]; });

        apply(direction, scratch);
        const double curvature = dot(direction, scratch);
        if (!(curvature > 0)) return;
        const auto step = static_cast<float>(residual_norm / curvature);
        for_each_cell(context, cells, [&](const CellRun&, int i) {
            height[i] -= step * direction[i];
            residual[i] -= step * scratch[i];
        });
    }
}

void apply_negative_laplacian(const Context& context, const CellRuns& cells, const float* from, float* to) {
    for_each_cell(context, cells,
                  [&](const CellRun& run, int i) { to[i] = run.negative_laplacian(from, i); });
}

/// A two-pass distance transform. Sets each void cell of `distance` to its Manhattan distance from a known
/// height, or to one more than `rim_cells` if that is less. The other cells must be 0.
void distance_to_known(const CellRuns& voids, std::uint8_t* distance, const Context& context) {
    const auto propagate = [&](int i, int horizontal, int vertical) {
        distance[i] =
            std::min<int>(distance[i], 1 + std::min(distance[i + horizontal], distance[i + vertical]));
    };
    for_each_cell(context, voids, [&](const CellRun&, int i) { distance[i] = rim_cells + 1; });
    for_each_cell(context, voids, [&](const CellRun& run, int i) { propagate(i, run.west, run.north); });
    // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot compile libstdc++'s reverse_view.
    for (auto run = voids.rbegin(); run != voids.rend(); ++run) {
        for (int i = run->end - 1; i >= run->begin; --i) propagate(i, run->east, run->south);
    }
}

void solve_membrane(Grid<float>& heights, Multigrid& multigrid, const Context& context) {
    const CellRuns& voids = multigrid.cells();
    conjugate_gradients(
        heights, voids, membrane_tolerance, context,
        [&](const float* from, float* to) { apply_negative_laplacian(context, voids, from, to); },
        [&](const float* from, float* to) { multigrid.solve(from, to); });
}

/// Solves the biharmonic equation on the rim, with all other cells fixed.
void solve_thin_plate(Grid<float>& heights, const Grid<std::uint8_t>& distances, const Context& context) {
    assert(distances.width() == heights.width() && distances.height() == heights.height());
    const Extent<int> size = {heights.width(), heights.height()};
    const auto on_rim = [&](int column, int row) {
        const int distance =
            distances(std::clamp(column, 0, size.width - 1), std::clamp(row, 0, size.height - 1));
        return distance > 0 && distance <= rim_cells;
    };
    const CellRuns rim = runs_where(context, size, on_rim);
    const CellRuns around_rim = runs_where(context, size, [&](int column, int row) {
        return on_rim(column, row) || on_rim(column - 1, row) || on_rim(column + 1, row) ||
               on_rim(column, row - 1) || on_rim(column, row + 1);
    });

    Grid<float> laplacians(size.width, size.height);
    const auto biharmonic = [&](const float* from, float* to) {
        apply_negative_laplacian(context, around_rim, from, laplacians.data());
        apply_negative_laplacian(context, rim, laplacians.data(), to);
    };
    const auto identity = [&](const float* from, float* to) {
        for_each_cell(context, rim, [&](const CellRun&, int i) { to[i] = from[i]; });
    };
    conjugate_gradients(heights, rim, plate_tolerance, context, biharmonic, identity);
}

float mean_of_known(const Grid<float>& heights, const Context& context) {
    double sum = 0;
    double count = 0;
    for_each_sample(context, heights, [&](float height) {
        if (std::isnan(height)) return;
        sum += height;
        ++count;
    });
    assert(count > 0);
    return static_cast<float>(sum / count);
}

}  // namespace

void fill_voids(Grid<float>& heights, const Context& context) {
    Grid<std::uint8_t> voids(heights.width(), heights.height());
    parallel_for_samples(context, heights,
                         [&](int column, int row) { voids(column, row) = std::isnan(heights(column, row)); });
    Multigrid multigrid(voids, context);

    const float initial_height = mean_of_known(heights, context);
    for_each_cell(context, multigrid.cells(),
                  [&](const CellRun&, int i) { heights.data()[i] = initial_height; });
    solve_membrane(heights, multigrid, progress_range(context, 0, 0.5));
    Grid<std::uint8_t>& distances = voids;  // Reuses the mask's memory.
    distance_to_known(multigrid.cells(), distances.data(), context);
    solve_thin_plate(heights, distances, progress_range(context, 0.5, 1));
}

}  // namespace tafoni::io
