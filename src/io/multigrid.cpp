// A cell-centred V-cycle with red-black Gauss-Seidel smoothing.
#include "io/multigrid.h"

#include <cassert>

namespace tafoni::io {
namespace {

/// Halves the mask. A coarse cell is unknown only if all its children are, so every level keeps the boundary.
Grid<std::uint8_t> coarsen_mask(const Grid<std::uint8_t>& fine, const Context& context) {
    Grid<std::uint8_t> coarse((fine.width() + 1) / 2, (fine.height() + 1) / 2, 1);
    for (int row = 0; row < fine.height(); ++row) {
        throw_if_stopped(context);
        for (int column = 0; column < fine.width(); ++column) {
            if (!fine(column, row)) coarse(column / 2, row / 2) = 0;
        }
    }
    return coarse;
}

CellRuns runs_of_mask(const Grid<std::uint8_t>& mask, const Context& context) {
    return runs_where(context, {mask.width(), mask.height()},
                      [&](int column, int row) { return mask(column, row) != 0; });
}

/// One Gauss-Seidel sweep over the red (0) or black (1) cells.
void gauss_seidel_sweep(const Context& context, const CellRuns& cells, int width, int color, const float* rhs,
                        float* solution) {
    for (const CellRun run : cells) {
        throw_if_stopped(context);
        const int first_column = run.begin - run.row * width;
        // A cell's colour is the parity of column + row. Start at the run's first cell of the wanted colour.
        for (int i = run.begin + ((first_column + run.row + color) & 1); i < run.end; i += 2) {
            solution[i] += (rhs[i] - run.negative_laplacian(solution, i)) / 4;
        }
    }
}

}  // namespace

Multigrid::Multigrid(const Grid<std::uint8_t>& unknown, const Context& context) : context_(context) {
    assert(std::ranges::find(unknown, 0) != unknown.end());
    levels_.push_back({unknown.width(), runs_of_mask(unknown, context)});
    for (Grid<std::uint8_t> mask = coarsen_mask(unknown, context);; mask = coarsen_mask(mask, context)) {
        CellRuns cells = runs_of_mask(mask, context);
        if (cells.empty()) return;
        const Grid<float> zeros(mask.width(), mask.height(), 0);
        levels_.push_back({mask.width(), std::move(cells), zeros, zeros});
    }
}

void Multigrid::cycle(std::size_t depth, const float* rhs, float* solution) {
    assert(depth < levels_.size());
    const MultigridLevel& fine = levels_[depth];
    for_each_cell(context_, fine.cells, [&](const CellRun&, int i) { solution[i] = 0; });
    for (const int color : {0, 1}) gauss_seidel_sweep(context_, fine.cells, fine.width, color, rhs, solution);

    if (depth + 1 < levels_.size()) {
        // Restrict the residual, solve on the coarser level, and add the correction.
        MultigridLevel& coarse = levels_[depth + 1];
        float* coarse_rhs = coarse.rhs.data();
        float* correction = coarse.solution.data();
        // The index of the coarse cell (column / 2, row / 2) that contains fine cell i.
        const auto parent = [&](const CellRun& run, int i) {
            return (run.row >> 1) * coarse.width + ((i - run.row * fine.width) >> 1);
        };
        for_each_cell(context_, fine.cells,
                      [&](const CellRun& run, int i) { coarse_rhs[parent(run, i)] = 0; });
        for_each_cell(context_, fine.cells, [&](const CellRun& run, int i) {
            coarse_rhs[parent(run, i)] += rhs[i] - run.negative_laplacian(solution, i);
        });
        cycle(depth + 1, coarse_rhs, correction);
        for_each_cell(context_, fine.cells,
                      [&](const CellRun& run, int i) { solution[i] += correction[parent(run, i)]; });
    }

    // Post-smooth in the opposite order, which makes the cycle symmetric.
    for (const int color : {1, 0}) gauss_seidel_sweep(context_, fine.cells, fine.width, color, rhs, solution);
}

}  // namespace tafoni::io
