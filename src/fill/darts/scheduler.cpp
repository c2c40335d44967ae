#include "fill/darts/scheduler.h"

#include "core/math.h"
#include "fill/darts/probes.h"

#include <array>
#include <cassert>
#include <limits>

namespace tafoni::fill {
namespace {

/// A batch ends no later than the next shape count in the E6 series of preferred numbers: these values times
/// a power of ten. So each batch adds at most about 50% more shapes, and a filling with a round count wastes
/// no darts.
constexpr std::array<std::size_t, 6> e6_series = {15, 22, 32, 47, 68, 100};

/// The first estimate of the trials (darts) that one shape needs.
constexpr double initial_trials = 4;
/// In the running estimate of trials per shape, the previous estimate weighs as much as this many shapes.
constexpr double estimate_weight = 2;
/// Trials per shape grow about as (shape index + N)^trials_power, where N is the size law's first index.
constexpr double trials_power = 0.5;
/// A batch that leaves more candidates (darts that pass the filter) per shape than this, plus
/// `candidate_slack` in all, spans too many sizes.
constexpr std::size_t max_candidates_per_shape = 8;
constexpr std::size_t candidate_slack = 20000;

/// General work is measured in units of the time to filter one dart, about 0.1 microseconds. A filling starts
/// with `initial_credit`, which also caps its credit, and earns more for each shape placed. The user's
/// `patience` scales all of these amounts.
constexpr double initial_credit = 3e7;
constexpr double credit_per_shape = 5e4;
/// Each batch must visit every earlier shape, so the cap on credit rises by this much per shape placed.
constexpr double credit_cap_per_shape = 40;

/// The general budget counts an outline or a mesh as no slower than a square, so facet work has a separate
/// budget with the same rules. Its unit is about a nanosecond.
constexpr double initial_facet_credit = 4e9;
constexpr double facet_credit_per_shape = 5e6;
constexpr double facet_credit_cap_per_shape = 2e4;

double max_facet_credit(const FillParams& params, std::size_t placed) {
    if (!params.weigh_facets) return std::numeric_limits<double>::infinity();
    return (initial_facet_credit + facet_credit_cap_per_shape * static_cast<double>(placed)) *
           params.patience;
}

double facet_earnings(const FillParams& params, std::size_t placed) {
    return facet_credit_per_shape * static_cast<double>(placed) * params.patience;
}

/// The general work of a batch, in units of the time to filter one dart. `batch.first` is the number of
/// earlier shapes, each of which the batch visits.
double batch_work(const ShapeBatch& batch, const ThrowStats& stats, const AcceptResult& result) {
    constexpr std::size_t per_batch = 1000;
    constexpr std::size_t culled_darts_per_unit = 64;
    constexpr std::size_t units_per_overlap_test = 8;
    constexpr std::size_t test_cells_per_unit = 2;
    const std::size_t throwing =
        batch.first + stats.leaves + stats.darts_thrown / culled_darts_per_unit + stats.darts_filtered;
    const std::size_t accepting = units_per_overlap_test * result.tests + result.cells / test_cells_per_unit;
    return static_cast<double>(per_batch + throwing + accepting);
}

/// The first count in the E6 series that exceeds `first`.
std::size_t next_round_end(std::size_t first) {
    for (std::size_t power = 1;; power *= 10) {
        for (const std::size_t end : e6_series) {
            if (end * power / 10 > first) return end * power / 10;
        }
    }
}

/// The end of the longest batch whose scales stay within `max_batch_scale_ratio`. The probes (balls inside a
/// shape, which reject darts cheaply) hold only over that range.
std::size_t next_end_for_probes(const SizeLaw& law, std::size_t first) {
    const double last = law.index_at(law.side(static_cast<double>(first)) / max_batch_scale_ratio);
    return std::max(static_cast<std::size_t>(last), first) + 1;
}

}  // namespace

BatchScheduler::BatchScheduler(const ResolvedPlan& plan)
    : plan_(plan),
      random_(Random(plan.params.seed).fork("darts")),
      trials_per_shape_(plan.prototypes.size(), initial_trials),
      work_credit_(initial_credit * plan.params.patience),
      facet_credit_(max_facet_credit(plan.params, 0)) {}

ShapeBatch BatchScheduler::next() {
    const std::size_t first = placed_;
    std::size_t end = std::min(first + max_batch_size_, next_round_end(first));
    if (!plan_.all_balls()) end = std::min(end, next_end_for_probes(plan_.law, first));
    // Extrapolate the trials per shape to the middle of this batch.
    const double middle = static_cast<double>(first + end) / 2;
    const double start = plan_.law.first_index();
    const double growth = math::pow((middle + start) / (estimate_index_ + start), trials_power);
    for (double& trials : trials_per_shape_) trials *= growth;
    estimate_index_ = middle;
    return make_batch(plan_, first, end, trials_per_shape_, random_.fork("batch", batch_count_++));
}

double BatchScheduler::credit_after(const ShapeBatch& batch, const ThrowStats& stats,
                                    const AcceptResult& result) const {
    const double earned = credit_per_shape * plan_.params.patience * static_cast<double>(result.placed);
    return work_credit_ + earned - batch_work(batch, stats, result);
}

bool BatchScheduler::within_budget(const ShapeBatch& batch, const ThrowStats& stats,
                                   const AcceptResult& result) const {
    return credit_after(batch, stats, result) > 0;
}

double BatchScheduler::facet_budget(const ShapeBatch& batch) const {
    return facet_credit_ + facet_earnings(plan_.params, batch.end - batch.first);
}

void BatchScheduler::record_batch(const ShapeBatch& batch, const DartGrid& grid, const ThrowStats& stats,
                                  std::size_t candidate_count, const AcceptResult& result) {
    assert(batch.first == placed_ && result.placed <= batch.end - batch.first);
    assert(result.per_prototype.size() == trials_per_shape_.size());
    const double credit_cap = initial_credit + credit_cap_per_shape * static_cast<double>(batch.first);
    work_credit_ = std::min(credit_after(batch, stats, result), credit_cap * plan_.params.patience);
    facet_credit_ += facet_earnings(plan_.params, result.placed) - result.wasted_facet_work() -
                     static_cast<double>(stats.facet_work);
    facet_credit_ = std::min(facet_credit_, max_facet_credit(plan_.params, batch.first));
    for (std::size_t i = 0; i < trials_per_shape_.size(); ++i) {
        const AcceptResult::PerPrototype& progress = result.per_prototype[i];
        // The darts used are this prototype's share of all, times the fraction of them that was tried.
        const double used = batch.per_prototype[i].darts / batch.darts() * grid.darts() * progress.time;
        trials_per_shape_[i] = (used + estimate_weight * trials_per_shape_[i]) /
                               (static_cast<double>(progress.placed) + estimate_weight);
        total_trials_ += used;
    }
    placed_ += result.placed;
    // Shrink the next batch if this one placed under half its shapes or left too many candidates. Otherwise
    // let it grow.
    const std::size_t count = batch.end - batch.first;
    if (2 * result.placed < count) {
        max_batch_size_ = std::max<std::size_t>(result.placed, 1);
    } else if (candidate_count > max_candidates_per_shape * count + candidate_slack) {
        max_batch_size_ = (count + 1) / 2;
    } else {
        max_batch_size_ = std::max(max_batch_size_, 2 * count);
    }
}

}  // namespace tafoni::fill
