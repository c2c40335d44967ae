#pragma once

#include "fill/darts/accept.h"

namespace tafoni::fill {

/// Sizes each batch by how the last went, and says when to give up. It never knows how many shapes are wanted
/// or how many threads there are, so neither can change a place.
class Schedule {
public:
    explicit Schedule(const Layout& layout);

    [[nodiscard]] std::size_t placed() const { return placed_; }

    [[nodiscard]] Batch next();

    /// Whether to go on seeking room, after this much work on the batch in hand.
    [[nodiscard]] bool has_strength(const Batch& batch, const Tally& tally,
                                    const Acceptance& acceptance) const;

    /// The facet work that the batch may spend on its darts and in vain. It is infinite unless facets are
    /// weighed.
    [[nodiscard]] double facet_allowance(const Batch& batch) const;
    /// Whether the batches so far have spent more facet work than they had credit for.
    [[nodiscard]] bool is_worn_out() const { return facet_credit_ < 0; }

    /// `darts_kept` is how many the judges left.
    void learn(const Batch& batch, const Board& board, const Tally& tally, std::size_t darts_kept,
               const Acceptance& acceptance);

    /// The darts that plain rejection would have thrown so far.
    [[nodiscard]] double trials() const { return total_trials_; }

private:
    [[nodiscard]] double credit_after(const Batch& batch, const Tally& tally,
                                      const Acceptance& acceptance) const;

    const Layout& layout_;
    Random random_;
    std::size_t placed_ = 0;
    std::int64_t batches_ = 0;
    /// The darts that a shape of each prototype took, at about shape `measured_at_`.
    std::vector<double> trials_;
    double measured_at_ = 0;
    std::size_t most_shapes_ = 4;
    /// The work that may yet be spent in vain.
    double credit_;
    double facet_credit_;
    double total_trials_ = 0;
};

}  // namespace tafoni::fill
