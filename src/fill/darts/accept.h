#pragma once

#include "fill/darts/judge.h"
#include "fill/darts/pool.h"

namespace tafoni::fill {

/// What came of a batch's darts.
struct Acceptance {
    struct Share {
        std::size_t placed = 0;
        /// The share of the darts' time that had passed when the last was tried.
        double time = 0;
    };

    std::vector<Share> shares;  ///< By prototype.
    std::size_t placed = 0;
    /// In full tests of overlap, and the cells that they visited.
    std::size_t tests = 0;
    std::size_t cells = 0;
    /// Of the tests that found an overlap, and of those that found none.
    FacetWork work_in_vain = 0;
    FacetWork work_of_use = 0;

    /// The work in vain, less that of a few tests for each shape placed, so that no form is too intricate to
    /// place where there is room.
    [[nodiscard]] double facet_debt() const;
};

/// Gives each shape of the batch that is wanted its place and rotation. It stops early if its darts run out,
/// if `has_strength` says that it has worked for too long, or if its facet debt passes `allowance`.
Acceptance accept(const Throw& shared, std::span<Pool> pools, Placements& placements,
                  const std::function<bool(const Acceptance&)>& has_strength, double allowance,
                  const Context& context);

/// The same, for one prototype that is a ball.
Acceptance accept_balls(const Throw& shared, Pool& pool, Placements& placements, const Context& context);

}  // namespace tafoni::fill
