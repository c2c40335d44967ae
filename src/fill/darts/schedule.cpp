#include "fill/darts/schedule.h"

#include "core/math.h"
#include "fill/darts/probes.h"

#include <array>
#include <limits>

namespace tafoni::fill {
namespace {

/// Batches end at these times a power of ten, so each adds about a half, and round counts waste no darts.
constexpr std::array<std::size_t, 6> batch_ends = {15, 22, 32, 47, 68, 100};

constexpr double first_trials = 4;
/// The last estimate of trials counts as this many shapes.
constexpr double estimate_weight = 2;
/// Trials grow about as this power of the index.
constexpr double trials_power = 0.5;
/// A batch that leaves more darts for each shape than this spans too many sizes.
constexpr std::size_t most_darts_per_shape = 8;
constexpr std::size_t small_pool = 20000;

/// Work is counted in the time that one dart takes to judge, about 0.1 microseconds. A filling starts with
/// this credit, earns some for each shape that it places, and can save no more than it started with.
constexpr double first_credit = 3e7;
constexpr double credit_per_shape = 5e4;
/// But each batch must visit every earlier shape, so a large filling can save more.
constexpr double savings_per_shape = 40;

/// That work counts an outline or a mesh as no slower than a square, so `FacetWork` has an account of its
/// own, under the same rules.
constexpr double first_facet_credit = 4e9;
constexpr double facet_credit_per_shape = 5e6;
constexpr double facet_savings_per_shape = 2e4;

double most_facet_credit(const FillParams& params, std::size_t placed) {
    if (!params.weigh_facets) return std::numeric_limits<double>::infinity();
    return (first_facet_credit + facet_savings_per_shape * static_cast<double>(placed)) * params.patience;
}

double facet_earnings(const FillParams& params, std::size_t placed) {
    return facet_credit_per_shape * static_cast<double>(placed) * params.patience;
}

double work_of(const Batch& batch, const Tally& tally, const Acceptance& acceptance) {
    constexpr std::size_t per_batch = 1000;
    const std::size_t throwing = batch.first + tally.leaves + tally.darts_sifted / 64 + tally.darts_judged;
    const std::size_t accepting = 8 * acceptance.tests + acceptance.cells / 2;
    return static_cast<double>(per_batch + throwing + accepting);
}

std::size_t next_round_end(std::size_t first) {
    for (std::size_t power = 1;; power *= 10) {
        for (const std::size_t end : batch_ends) {
            if (end * power / 10 > first) return end * power / 10;
        }
    }
}

/// The end of the longest batch that one set of probes serves.
std::size_t next_narrow_end(const SizeLaw& law, std::size_t first) {
    const double last = law.index_at(law.side(static_cast<double>(first)) / widest_spread);
    return std::max(static_cast<std::size_t>(last), first) + 1;
}

}  // namespace

Schedule::Schedule(const Layout& layout)
    : layout_(layout),
      random_(Random(layout.params.seed).fork("darts")),
      trials_(layout.prototypes.size(), first_trials),
      credit_(first_credit * layout.params.patience),
      facet_credit_(most_facet_credit(layout.params, 0)) {}

Batch Schedule::next() {
    const std::size_t first = placed_;
    std::size_t end = std::min(first + most_shapes_, next_round_end(first));
    if (!layout_.is_round()) end = std::min(end, next_narrow_end(layout_.law, first));
    const double middle = static_cast<double>(first + end) / 2;
    const double start = layout_.law.first_index();
    const double growth = math::pow((middle + start) / (measured_at_ + start), trials_power);
    for (double& trials : trials_) trials *= growth;
    measured_at_ = middle;
    return make_batch(layout_, first, end, trials_, random_.fork("batch", batches_++));
}

double Schedule::credit_after(const Batch& batch, const Tally& tally, const Acceptance& acceptance) const {
    const double earned = credit_per_shape * layout_.params.patience * static_cast<double>(acceptance.placed);
    return credit_ + earned - work_of(batch, tally, acceptance);
}

bool Schedule::has_strength(const Batch& batch, const Tally& tally, const Acceptance& acceptance) const {
    return credit_after(batch, tally, acceptance) > 0;
}

double Schedule::facet_allowance(const Batch& batch) const {
    return facet_credit_ + facet_earnings(layout_.params, batch.end - batch.first);
}

void Schedule::learn(const Batch& batch, const Board& board, const Tally& tally, std::size_t darts_kept,
                     const Acceptance& acceptance) {
    const double savings = first_credit + savings_per_shape * static_cast<double>(batch.first);
    credit_ = std::min(credit_after(batch, tally, acceptance), savings * layout_.params.patience);
    facet_credit_ += facet_earnings(layout_.params, acceptance.placed) - acceptance.facet_debt() -
                     static_cast<double>(tally.facet_work);
    facet_credit_ = std::min(facet_credit_, most_facet_credit(layout_.params, batch.first));
    for (std::size_t i = 0; i < trials_.size(); ++i) {
        const Acceptance::Share& share = acceptance.shares[i];
        const double used = batch.shares[i].darts / batch.darts() * board.darts() * share.time;
        trials_[i] =
            (used + estimate_weight * trials_[i]) / (static_cast<double>(share.placed) + estimate_weight);
        total_trials_ += used;
    }
    placed_ += acceptance.placed;
    const std::size_t count = batch.end - batch.first;
    if (2 * acceptance.placed < count) {
        most_shapes_ = std::max<std::size_t>(acceptance.placed, 1);
    } else if (darts_kept > most_darts_per_shape * count + small_pool) {
        most_shapes_ = (count + 1) / 2;
    } else {
        most_shapes_ = std::max(most_shapes_, 2 * count);
    }
}

}  // namespace tafoni::fill
