// A geometric multigrid preconditioner for Poisson's equation on an arbitrary set of grid cells. It speeds up
// the filling of a heightmap's gaps. Arrays cover the whole grid, in row-major order.
#pragma once

#include <tafoni/asset/grid.h>

#include "io/cell_runs.h"

#include <cstdint>

namespace tafoni::io {

/// Approximately inverts the negative five-point Laplacian on a set of cells, with zero Dirichlet boundaries,
/// in linear time. The operator is symmetric and positive definite, as conjugate gradients require of a
/// preconditioner.
class Multigrid {
public:
    /// `unknown` is non-zero on the cells to solve for. At least one cell must be zero.
    Multigrid(const Grid<std::uint8_t>& unknown, const Context& context);

    /// The unknown cells, as runs of consecutive indices within a row.
    [[nodiscard]] const CellRuns& cells() const { return levels_.front().cells; }

    /// Runs one V-cycle for the right-hand side `rhs`. Only the unknown cells of `solution` are written; the
    /// others must be zero.
    void solve(const float* rhs, float* solution) { cycle(0, rhs, solution); }

private:
    struct MultigridLevel {
        int width;
        CellRuns cells;
        /// Both are empty on the finest level, which uses the caller's arrays.
        Grid<float> rhs;
        Grid<float> solution;
    };

    void cycle(std::size_t depth, const float* rhs, float* solution);

    const Context& context_;
    /// The finest first. Each has half the resolution of the one before.
    std::vector<MultigridLevel> levels_;
};

}  // namespace tafoni::io
