// The last, sequential step in placing a batch (a run of shapes of nearly one size) by dart throwing. A dart
// is a random trial position with a random time. Each prototype (distinct shape) has its own queue of darts,
// already filtered against the shapes of earlier batches. Each shape, in order, takes the earliest dart at
// which it fits.
#pragma once

#include "fill/darts/candidate_filter.h"
#include "fill/darts/dart_queue.h"

namespace tafoni::fill {

/// The outcome and cost of accepting one batch's darts.
struct AcceptResult {
    struct PerPrototype {
        std::size_t placed = 0;
        /// The time of the last dart tried, from 0 to 1, which is also the fraction of the darts that was
        /// used up.
        double time = 0;
    };

    std::vector<PerPrototype> per_prototype;
    std::size_t placed = 0;
    std::size_t tests = 0;  ///< The number of full overlap tests.
    std::size_t cells = 0;  ///< The number of quadtree or octree cells that those tests visited.
    /// The facet work (the counted cost of queries on outlines and meshes) of the tests that found an
    /// overlap, and of those that found none.
    FacetWork failed_test_work = 0;
    FacetWork passed_test_work = 0;

    /// The facet work of failed tests, minus an allowance in proportion to that of successful ones. The
    /// allowance ensures that an intricate shape, whose every test is costly, can still be placed where there
    /// is room.
    [[nodiscard]] double wasted_facet_work() const;
};

/// Sets the position and rotation of the batch's shapes, up to `state.end()`. Stops early if the darts run
/// out, if `within_budget` returns false, or if the wasted facet work exceeds `facet_budget`.
AcceptResult accept_darts(const BatchState& state, std::span<DartQueue> queues, Placements& placements,
                          const std::function<bool(const AcceptResult&)>& within_budget, double facet_budget,
                          const Context& context);

/// A faster `accept_darts` for a single prototype that is a ball (a circle or a sphere).
AcceptResult accept_balls(const BatchState& state, DartQueue& queue, Placements& placements,
                          const Context& context);

}  // namespace tafoni::fill
