// Schedules dart throwing, which places shapes at random trial positions (darts), a batch of similar sizes at
// a time. The scheduler chooses each batch's length and number of darts, and gives up when room becomes too
// costly to find.
//
// Cost is counted, not timed, in two token buckets. Each placed shape earns credit, and searching spends it.
// One bucket is for general work, and the other for facet work: queries on the edges of outlines and the
// triangles of meshes.
#pragma once

#include "fill/darts/accept.h"

namespace tafoni::fill {

/// Sizes each batch from the results of the previous one, and decides when to give up. It uses neither the
/// shape count nor the thread count, so neither can change a position.
class BatchScheduler {
public:
    explicit BatchScheduler(const ResolvedPlan& plan);

    [[nodiscard]] std::size_t placed() const { return placed_; }

    /// The next batch, which starts at the first shape not yet placed.
    [[nodiscard]] ShapeBatch next();

    /// Whether to keep searching, after this much work on the current batch.
    [[nodiscard]] bool within_budget(const ShapeBatch& batch, const ThrowStats& stats,
                                     const AcceptResult& result) const;

    /// The facet work that the batch may spend on filtering darts and on failed overlap tests. It is infinite
    /// unless `FillParams::weigh_facets` is set.
    [[nodiscard]] double facet_budget(const ShapeBatch& batch) const;
    /// Whether the batches so far have spent more facet work than they had credit for.
    [[nodiscard]] bool is_over_facet_budget() const { return facet_credit_ < 0; }

    /// Updates the estimates and budgets. `candidate_count` is the number of darts that survived filtering
    /// against the earlier batches.
    void record_batch(const ShapeBatch& batch, const DartGrid& grid, const ThrowStats& stats,
                      std::size_t candidate_count, const AcceptResult& result);

    /// The number of darts that plain rejection sampling would have thrown so far.
    [[nodiscard]] double trials() const { return total_trials_; }

private:
    [[nodiscard]] double credit_after(const ShapeBatch& batch, const ThrowStats& stats,
                                      const AcceptResult& result) const;

    const ResolvedPlan& plan_;
    Random random_;
    std::size_t placed_ = 0;
    std::int64_t batch_count_ = 0;  ///< The number of batches so far.
    /// For each prototype (distinct shape), the estimated darts per shape, at about shape index
    /// `estimate_index_`.
    std::vector<double> trials_per_shape_;
    double estimate_index_ = 0;
    std::size_t max_batch_size_ = 4;  ///< In shapes.
    /// The remaining budgets, of general work and of facet work.
    double work_credit_;
    double facet_credit_;
    double total_trials_ = 0;
};

}  // namespace tafoni::fill
