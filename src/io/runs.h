// Sets of cells in a grid, kept as runs, so that work on them costs what they cover and not what the grid
// does.
#pragma once

#include <tafoni/core/bounds.h>

#include "core/work.h"

#include <vector>

namespace tafoni::io {

/// Cells side by side in one row, as indices into the grid's samples.
struct Run {
    int row;
    int begin;
    int end;
    /// Offsets to the neighbours. Past the grid's edge they are 0, so the ground meets the edge level.
    int west, east, north, south;

    /// The negative Laplacian: four times how far cell `i` stands above the mean of its neighbours.
    [[nodiscard]] float bulge(const float* values, int i) const {
        // Differences first, or high ground would drown them in rounding.
        const float here = values[i];
        return ((here - values[i + west]) + (here - values[i + east])) +
               ((here - values[i + north]) + (here - values[i + south]));
    }
};

using Runs = std::vector<Run>;

/// The cells for which holds(column, row).
template <class Predicate>
Runs runs_where(const Context& context, Extent<int> size, const Predicate& holds) {
    Runs runs;
    const int last = size.width - 1;
    for (int row = 0; row < size.height; ++row) {
        throw_if_stopped(context);
        for (int column = 0; column <= last; ++column) {
            if (!holds(column, row)) continue;
            // The first and last columns have neighbours of their own, and so runs of their own.
            const int first = column;
            while (first > 0 && column + 1 < last && holds(column + 1, row)) ++column;
            runs.push_back({row, row * size.width + first, row * size.width + column + 1, first > 0 ? -1 : 0,
                            column < last ? 1 : 0, row > 0 ? -size.width : 0,
                            row + 1 < size.height ? size.width : 0});
        }
    }
    return runs;
}

/// Calls visit(run, i) from the north-west to the south-east.
template <class Visit>
void for_each_cell(const Context& context, const Runs& runs, const Visit& visit) {
    for (const Run run : runs) {
        throw_if_stopped(context);
        for (int i = run.begin; i < run.end; ++i) visit(run, i);
    }
}

}  // namespace tafoni::io
