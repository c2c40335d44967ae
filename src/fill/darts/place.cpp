#include "fill/darts/place.h"

#include "core/work.h"
#include "fill/darts/cull.h"
#include "fill/darts/probes.h"
#include "fill/darts/scheduler.h"

#include <atomic>
#include <cassert>

namespace tafoni::fill {
namespace {

/// The dart grid is divided into blocks (boxes of leaves), which are filtered in at most this many contiguous
/// runs, one per task.
constexpr std::size_t max_filter_tasks = 128;
constexpr std::size_t scales_per_task = 4096;

/// Sets every shape's prototype (the unit-sized shape that it instances) and scale, and allocates its
/// position and rotation.
void allocate_placements(Placements& placements, const ResolvedPlan& plan, const Context& context) {
    placements.scales.resize(plan.count);
    placements.prototypes.resize(plan.prototypes.size() > 1 ? plan.count : 0);
    parallel_for(context, plan.count / scales_per_task + 1, [&](std::size_t task) {
        // Zeroing these arrays takes a while, so it runs alongside the other tasks.
        if (task == 0) {
            placements.positions.resize(plan.count);
            placements.rotations.resize(plan.all_balls() ? 0 : plan.count);
        }
        for (std::size_t index = task * scales_per_task;
             index < std::min((task + 1) * scales_per_task, plan.count); ++index) {
            const std::size_t prototype = plan.prototype_of(index);
            if (!placements.prototypes.empty()) placements.prototypes[index] = prototype;
            placements.scales[index] = plan.scale_of(index, prototype);
        }
    });
}

void truncate_placements(Placements& placements, std::size_t count) {
    const auto shorten = [count](auto& column) { column.resize(std::min(column.size(), count)); };
    shorten(placements.positions), shorten(placements.scales), shorten(placements.rotations),
        shorten(placements.prototypes);
}

/// The darts of a batch that passed steps 2 and 3, which are called its candidates.
struct ThrowResult {
    std::vector<DartQueue> queues;  ///< By prototype.
    ThrowStats stats;

    [[nodiscard]] std::size_t candidate_count() const {
        std::size_t count = 0;
        for (const DartQueue& queue : queues) count += queue.size();
        return count;
    }
};

/// Culls and filters the darts of all blocks. Returns nothing if the facet work (the counted cost of queries
/// on outlines and meshes) exceeds `facet_budget`, an outcome that does not depend on the order of the
/// blocks.
std::optional<ThrowResult> throw_darts(const BatchState& state, double facet_budget, const Context& context) {
    const std::size_t blocks = state.grid.block_count();
    std::vector<ThrowStats> part_stats(std::min(blocks, max_filter_tasks));
    ThrowResult thrown;
    for (const ShapeBatch::PerPrototype& group : state.batch.per_prototype)
        thrown.queues.emplace_back(part_stats.size(), group.count);
    std::atomic<FacetWork> spent = 0;
    const auto over_budget = [&] { return static_cast<double>(spent) > facet_budget; };
    parallel_for(context, part_stats.size(), [&](std::size_t part) {
        DartFilter filter(state);
        for (std::size_t block = blocks * part / part_stats.size();
             block < blocks * (part + 1) / part_stats.size(); ++block) {
            if (over_budget()) return;
            const FacetWork before = filter.stats().facet_work;
            filter.begin_block(block);
            cull_block(block, filter);
            spent += filter.stats().facet_work - before;
        }
        for (std::size_t i = 0; i < thrown.queues.size(); ++i)
            thrown.queues[i].set_part(part, filter.candidates(i));
        part_stats[part] = filter.stats();
    });
    if (over_budget()) return std::nullopt;
    for (const ThrowStats& stats : part_stats) thrown.stats += stats;
    return thrown;
}

/// Places the next batch. Returns `complete` if there may be room for more shapes.
FillEnd place_batch(Filling& filling, BatchScheduler& scheduler, const std::vector<std::vector<Ball>>& probes,
                    const Context& context) {
    const ResolvedPlan& plan = filling.plan.layout();
    Placements& placements = filling.placements;
    const ShapeBatch batch = scheduler.next();
    const DartGrid grid(plan, batch);
    const BlockBins bins(plan, placements, batch, grid, context);
    const BatchState state = {plan, placements, batch, grid, bins, probes};
    const double facet_budget = scheduler.facet_budget(batch);
    std::optional<ThrowResult> thrown = throw_darts(state, facet_budget, context);
    if (!thrown) return FillEnd::gave_up;
    const ThrowStats& stats = thrown->stats;
    // If culling left no leaf, the whole container is blocked, whatever darts are thrown.
    if (stats.leaves == 0) return FillEnd::no_room;

    const auto within_budget = [&](const AcceptResult& so_far) {
        return scheduler.within_budget(batch, stats, so_far);
    };
    const AcceptResult result = accept_darts(state, thrown->queues, placements, within_budget,
                                             facet_budget - static_cast<double>(stats.facet_work), context);
    const bool was_within_budget = within_budget(result);
    scheduler.record_batch(batch, grid, stats, thrown->candidate_count(), result);
    const bool can_continue =
        scheduler.placed() == plan.count || (was_within_budget && !scheduler.is_over_facet_budget());
    return can_continue ? FillEnd::complete : FillEnd::gave_up;
}

}  // namespace

void place_by_darts(Filling& filling, const Context& context) {
    const ResolvedPlan& plan = filling.plan.layout();
    assert(plan.dimensions >= 2 && filling.placements.size() == 0);
    // Probes are a few balls inside each prototype, with which the filter rejects darts cheaply.
    std::vector<std::vector<Ball>> probes(plan.prototypes.size());
    parallel_for(context, probes.size(),
                 [&](std::size_t i) { probes[i] = probes_of(plan.prototypes[i], plan.dimensions); });
    allocate_placements(filling.placements, plan, context);

    BatchScheduler scheduler(plan);
    // A periodic container has no wall to cull the darts of a shape that is thicker than the container.
    const double first_inscribed_radius =
        plan.prototypes[plan.prototype_of(0)].inscribed.radius * filling.placements.scales[0];
    if (plan.container.periodic && first_inscribed_radius > plan.container.inradius)
        filling.end = FillEnd::no_room;
    while (filling.end == FillEnd::complete && scheduler.placed() < plan.count) {
        report_progress(context, "placing",
                        static_cast<double>(scheduler.placed()) / static_cast<double>(plan.count));
        filling.end = place_batch(filling, scheduler, probes, context);
    }
    assert(scheduler.placed() <= plan.count);
    truncate_placements(filling.placements, scheduler.placed());
    filling.trials = scheduler.trials();
}

}  // namespace tafoni::fill
