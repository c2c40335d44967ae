#pragma once

#include <tafoni/asset/grid.h>

#include "io/runs.h"

#include <cstdint>

namespace tafoni::io {

/// Roughly inverts `Run::bulge` on a set of cells, with zero all around it, in time proportional to their
/// number. It is symmetric and positive definite, as a preconditioner of conjugate gradients must be.
class Multigrid {
public:
    /// `unknown` is non-zero on the set, and zero somewhere.
    Multigrid(const Grid<std::uint8_t>& unknown, const Context& context);

    [[nodiscard]] const Runs& cells() const { return levels_.front().cells; }

    /// Writes `solution` on the set alone. It must be zero elsewhere.
    void solve(const float* load, float* solution) { cycle(0, load, solution); }

private:
    struct Level {
        int width;
        Runs cells;
        /// Empty on the finest level, which works in the caller's.
        Grid<float> load;
        Grid<float> solution;
    };

    void cycle(std::size_t depth, const float* load, float* solution);

    const Context& context_;
    std::vector<Level> levels_;
};

}  // namespace tafoni::io
