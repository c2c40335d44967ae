#include "fill/darts/place.h"

#include "core/work.h"
#include "fill/darts/descend.h"
#include "fill/darts/probes.h"
#include "fill/darts/schedule.h"

#include <atomic>

namespace tafoni::fill {
namespace {

/// Blocks are judged in at most this many runs, one a task.
constexpr std::size_t most_parts = 128;
constexpr std::size_t scales_per_task = 4096;

/// Gives every shape its prototype and scale, and room for its place.
void add_unplaced(Placements& placements, const Layout& layout, const Context& context) {
    placements.scales.resize(layout.count);
    placements.prototypes.resize(layout.prototypes.size() > 1 ? layout.count : 0);
    parallel_for(context, layout.count / scales_per_task + 1, [&](std::size_t task) {
        // Clearing these takes a while, so it runs beside the rest.
        if (task == 0) {
            placements.positions.resize(layout.count);
            placements.rotations.resize(layout.is_round() ? 0 : layout.count);
        }
        for (std::size_t index = task * scales_per_task;
             index < std::min((task + 1) * scales_per_task, layout.count); ++index) {
            const std::size_t prototype = layout.prototype_of(index);
            if (!placements.prototypes.empty()) placements.prototypes[index] = prototype;
            placements.scales[index] = layout.scale_of(index, prototype);
        }
    });
}

void keep_first(Placements& placements, std::size_t count) {
    const auto cut = [count](auto& column) { column.resize(std::min(column.size(), count)); };
    cut(placements.positions), cut(placements.scales), cut(placements.rotations), cut(placements.prototypes);
}

struct Thrown {
    std::vector<Pool> pools;  ///< By prototype.
    Tally tally;

    [[nodiscard]] std::size_t darts_kept() const {
        std::size_t count = 0;
        for (const Pool& pool : pools) count += pool.size();
        return count;
    }
};

/// Gives nothing if the facet work passes `allowance`. Whether it does is the same in any order of the
/// blocks.
std::optional<Thrown> throw_darts(const Throw& shared, double allowance, const Context& context) {
    const std::size_t blocks = shared.board.block_count();
    std::vector<Tally> tallies(std::min(blocks, most_parts));
    Thrown thrown;
    for (const Batch::Share& share : shared.batch.shares)
        thrown.pools.emplace_back(tallies.size(), share.count);
    std::atomic<FacetWork> spent = 0;
    const auto is_spent = [&] { return static_cast<double>(spent) > allowance; };
    parallel_for(context, tallies.size(), [&](std::size_t part) {
        Judge judge(shared);
        for (std::size_t block = blocks * part / tallies.size(); block < blocks * (part + 1) / tallies.size();
             ++block) {
            if (is_spent()) return;
            const FacetWork before = judge.tally().facet_work;
            judge.enter(block);
            descend(block, judge);
            spent += judge.tally().facet_work - before;
        }
        for (std::size_t i = 0; i < thrown.pools.size(); ++i) thrown.pools[i].set_part(part, judge.kept(i));
        tallies[part] = judge.tally();
    });
    if (is_spent()) return std::nullopt;
    for (const Tally& tally : tallies) thrown.tally += tally;
    return thrown;
}

/// Returns `complete` if there may be room for more.
FillEnd place_batch(Filling& filling, Schedule& schedule, const std::vector<std::vector<Sphere>>& probes,
                    const Context& context) {
    const Layout& layout = filling.plan.layout();
    Placements& placements = filling.placements;
    const Batch batch = schedule.next();
    const Board board(layout, batch);
    const Bins bins(layout, placements, batch, board, context);
    const Throw shared = {layout, placements, batch, board, bins, probes};
    const double allowance = schedule.facet_allowance(batch);
    std::optional<Thrown> thrown = throw_darts(shared, allowance, context);
    if (!thrown) return FillEnd::gave_up;
    const Tally& tally = thrown->tally;
    if (tally.leaves == 0) return FillEnd::no_room;

    const auto has_strength = [&](const Acceptance& so_far) {
        return schedule.has_strength(batch, tally, so_far);
    };
    const Acceptance acceptance = accept(shared, thrown->pools, placements, has_strength,
                                         allowance - static_cast<double>(tally.facet_work), context);
    const bool had_strength = has_strength(acceptance);
    schedule.learn(batch, board, tally, thrown->darts_kept(), acceptance);
    const bool goes_on = schedule.placed() == layout.count || (had_strength && !schedule.is_worn_out());
    return goes_on ? FillEnd::complete : FillEnd::gave_up;
}

}  // namespace

void place_by_darts(Filling& filling, const Context& context) {
    const Layout& layout = filling.plan.layout();
    std::vector<std::vector<Sphere>> probes(layout.prototypes.size());
    parallel_for(context, probes.size(),
                 [&](std::size_t i) { probes[i] = probes_of(layout.prototypes[i], layout.dimensions); });
    add_unplaced(filling.placements, layout, context);

    Schedule schedule(layout);
    // No wall culls the darts of a shape that is thicker than its tile.
    const double first_core =
        layout.prototypes[layout.prototype_of(0)].core.radius * filling.placements.scales[0];
    if (layout.container.periodic && first_core > layout.container.depth) filling.end = FillEnd::no_room;
    while (filling.end == FillEnd::complete && schedule.placed() < layout.count) {
        report_progress(context, "placing",
                        static_cast<double>(schedule.placed()) / static_cast<double>(layout.count));
        filling.end = place_batch(filling, schedule, probes, context);
    }
    keep_first(filling.placements, schedule.placed());
    filling.trials = schedule.trials();
}

}  // namespace tafoni::fill
