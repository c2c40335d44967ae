// Run-length encoded sets of grid cells, so that the cost of work on a set depends on its size and not on the
// grid's. The solvers that fill a heightmap's gaps use them. Grids are row-major, with the north row first.
#pragma once

#include <tafoni/core/bounds.h>

#include "core/work.h"

#include <vector>

namespace tafoni::io {

/// Consecutive cells of one row. [`begin`, `end`) are indices into the whole grid: row * width + column.
struct CellRun {
    int row;
    int begin;
    int end;
    /// Index offsets to the neighbours. At the grid's edge the offset is 0, which gives a zero-slope
    /// (Neumann) boundary.
    int west, east, north, south;

    /// The five-point stencil: four times the height of cell `i` above the mean of its neighbours.
    [[nodiscard]] float negative_laplacian(const float* values, int i) const {
        // Subtract before summing, or large heights would swamp the differences with rounding error.
        const float here = values[i];
        return ((here - values[i + west]) + (here - values[i + east])) +
               ((here - values[i + north]) + (here - values[i + south]));
    }
};

using CellRuns = std::vector<CellRun>;

/// The cells for which is_member(column, row) is true.
template <class Predicate>
CellRuns runs_where(const Context& context, Extent<int> size, const Predicate& is_member) {
    CellRuns runs;
    const int last = size.width - 1;
    for (int row = 0; row < size.height; ++row) {
        throw_if_stopped(context);
        for (int column = 0; column <= last; ++column) {
            if (!is_member(column, row)) continue;
            // The first and last columns have different neighbour offsets, so each gets its own run.
            const int first = column;
            while (first > 0 && column + 1 < last && is_member(column + 1, row)) ++column;
            runs.push_back({row, row * size.width + first, row * size.width + column + 1, first > 0 ? -1 : 0,
                            column < last ? 1 : 0, row > 0 ? -size.width : 0,
                            row + 1 < size.height ? size.width : 0});
        }
    }
    return runs;
}

/// Calls visit(run, i) for each cell index i, in increasing order.
template <class Visit>
void for_each_cell(const Context& context, const CellRuns& runs, const Visit& visit) {
    for (const CellRun run : runs) {
        throw_if_stopped(context);
        for (int i = run.begin; i < run.end; ++i) visit(run, i);
    }
}

}  // namespace tafoni::io
