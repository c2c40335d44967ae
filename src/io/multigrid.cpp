// A cell-centred V-cycle with red-black Gauss-Seidel smoothing.
#include "io/multigrid.h"

namespace tafoni::io {
namespace {

/// A coarse cell is unknown only if all of its children are, so no known cell is ever lost from view.
Grid<std::uint8_t> coarsen(const Grid<std::uint8_t>& fine, const Context& context) {
    Grid<std::uint8_t> coarse((fine.width() + 1) / 2, (fine.height() + 1) / 2, 1);
    for (int row = 0; row < fine.height(); ++row) {
        throw_if_stopped(context);
        for (int column = 0; column < fine.width(); ++column) {
            if (!fine(column, row)) coarse(column / 2, row / 2) = 0;
        }
    }
    return coarse;
}

Runs runs_of(const Grid<std::uint8_t>& mask, const Context& context) {
    return runs_where(context, {mask.width(), mask.height()},
                      [&](int column, int row) { return mask(column, row) != 0; });
}

/// Relaxes the cells of one colour of the chequerboard.
void relax(const Context& context, const Runs& cells, int width, int color, const float* load,
           float* solution) {
    for (const Run run : cells) {
        throw_if_stopped(context);
        const int first_column = run.begin - run.row * width;
        for (int i = run.begin + ((first_column + run.row + color) & 1); i < run.end; i += 2) {
            solution[i] += (load[i] - run.bulge(solution, i)) / 4;
        }
    }
}

}  // namespace

Multigrid::Multigrid(const Grid<std::uint8_t>& unknown, const Context& context) : context_(context) {
    levels_.push_back({unknown.width(), runs_of(unknown, context)});
    for (Grid<std::uint8_t> mask = coarsen(unknown, context);; mask = coarsen(mask, context)) {
        Runs cells = runs_of(mask, context);
        if (cells.empty()) return;
        const Grid<float> zeros(mask.width(), mask.height(), 0);
        levels_.push_back({mask.width(), std::move(cells), zeros, zeros});
    }
}

void Multigrid::cycle(std::size_t depth, const float* load, float* solution) {
    const Level& fine = levels_[depth];
    for_each_cell(context_, fine.cells, [&](const Run&, int i) { solution[i] = 0; });
    for (const int color : {0, 1}) relax(context_, fine.cells, fine.width, color, load, solution);

    if (depth + 1 < levels_.size()) {
        Level& coarse = levels_[depth + 1];
        float* coarse_load = coarse.load.data();
        float* correction = coarse.solution.data();
        const auto parent = [&](const Run& run, int i) {
            return (run.row >> 1) * coarse.width + ((i - run.row * fine.width) >> 1);
        };
        for_each_cell(context_, fine.cells, [&](const Run& run, int i) { coarse_load[parent(run, i)] = 0; });
        for_each_cell(context_, fine.cells, [&](const Run& run, int i) {
            coarse_load[parent(run, i)] += load[i] - run.bulge(solution, i);
        });
        cycle(depth + 1, coarse_load, correction);
        for_each_cell(context_, fine.cells,
                      [&](const Run& run, int i) { solution[i] += correction[parent(run, i)]; });
    }

    // In the opposite order, which makes the cycle symmetric.
    for (const int color : {1, 0}) relax(context_, fine.cells, fine.width, color, load, solution);
}

}  // namespace tafoni::io
