#include "fill/darts/accept.h"

#include "core/vector_math.h"
#include "core/work.h"
#include "fill/darts/spatial_hash.h"

#include <cassert>

namespace tafoni::fill {
namespace {

/// Tests shapes at darts for overlap with everything placed so far, and records the shapes that fit.
class ShapeAcceptor {
public:
    ShapeAcceptor(const BatchState& state, Placements& placements)
        : state_(state),
          plan_(state.plan),
          container_(plan_.container),
          placements_(placements),
          rotation_sampler_(plan_, state.batch.random),
          batch_hash_(container_, state.batch.first, state.end() - state.batch.first,
                      contact_range(plan_, state.batch)) {}

    /// Places shape `index` at the dart if it fits there.
    bool try_at(const Dart& dart, std::size_t index, AcceptResult& result) {
        const Prototype& prototype = plan_.prototypes[placements_.prototype(index)];
        const double scale = placements_.scales[index];
        // The free radius is that of the largest ball that fits at the dart among the earlier batches.
        if (prototype.is_ball() && dart.free_radius < scale) return false;
        Transform transform = {.translation = dart.position, .scale = scale};
        if (!prototype.is_ball()) {
            transform.rotation = rotation_sampler_.rotation_of(dart);
            // The dart positions the centre of the shape's largest inscribed ball, not its origin.
            transform.translation -= transform.rotation * prototype.inscribed.centre * scale;
        }
        if (body_hits({prototype, transform}, dart, result)) return false;

        placements_.positions[index] = container_.wrapped(transform.translation);
        if (!placements_.rotations.empty()) placements_.rotations[index] = transform.rotation;
        batch_hash_.add(index, placements_.positions[index]);
        return true;
    }

private:
    /// Whether the body overlaps a shape of this batch, its own periodic image, an earlier shape or the
    /// container's wall. Adds the test's cost to `result`.
    bool body_hits(const CollisionBody& body, const Dart& dart, AcceptResult& result) const {
        const double clearance = plan_.clearance(body.scale());
        OverlapTest test(body, clearance, plan_.dimensions);
        const auto hits = [&](std::size_t other, const glm::dvec3& shift) {
            const double centre_distance =
                math::distance(placements_.positions[other] + shift, body.centre());
            return centre_distance <
                       body.bounding_radius() + clearance + bounding_radius_of(plan_, placements_, other) &&
                   test.hits(body_of(plan_, placements_, other).shifted(shift));
        };
        // A ball needs no test against the wall or the earlier batches: `try_at` has already checked its
        // radius against the dart's free radius.
        const bool hit = batch_hash_.any_near(body.centre(), hits) || hits_own_image(body, clearance, test) ||
                         (!body.is_ball() && (any_in_earlier_batches(dart, hits) ||
                                              (container_.wall && test.hits(CollisionBody(container_)))));
        ++result.tests;
        result.cells += test.cells_visited();
        (hit ? result.failed_test_work : result.passed_test_work) += test.facet_work();
        return hit;
    }

    /// In a periodic container, a large shape can overlap its own periodic image.
    bool hits_own_image(const CollisionBody& body, double clearance, OverlapTest& test) const {
        bool hit = false;
        container_.for_each_periodic_shift(
            body.centre(), 2 * body.bounding_radius() + clearance, {body.centre(), body.centre()},
            [&](const glm::dvec3& shift) {
                hit = hit || (shift != glm::dvec3(0) && test.hits(body.shifted(shift)));
            });
        return hit;
    }

    /// Whether hits(shape index, periodic shift) is true for any shape of an earlier batch that is listed for
    /// the dart's block (its cell in the broad-phase grid).
    template <class Hits>
    [[nodiscard]] bool any_in_earlier_batches(const Dart& dart, const Hits& hits) const {
        const DartGrid& grid = state_.grid;
        const glm::ivec3 block = glm::clamp(grid.block_at(dart.position), glm::ivec3(0), grid.blocks() - 1);
        return std::ranges::any_of(state_.bins.shapes_near(grid.index_of(block)), [&](std::size_t other) {
            bool hit = false;
            container_.for_each_periodic_shift(
                placements_.positions[other],
                bounding_radius_of(plan_, placements_, other) + state_.batch.max_free_radius,
                {dart.position, dart.position},
                [&](const glm::dvec3& shift) { hit = hit || hits(other, shift); });
            return hit;
        });
    }

    const BatchState& state_;
    const ResolvedPlan& plan_;
    const Container& container_;
    Placements& placements_;
    RotationSampler rotation_sampler_;
    BatchSpatialHash batch_hash_;  ///< The shapes accepted so far in this batch.
};

}  // namespace

double AcceptResult::wasted_facet_work() const {
    constexpr double free_failures_per_success = 8;
    return static_cast<double>(failed_test_work) -
           free_failures_per_success * static_cast<double>(passed_test_work);
}

AcceptResult accept_darts(const BatchState& state, std::span<DartQueue> queues, Placements& placements,
                          const std::function<bool(const AcceptResult&)>& within_budget, double facet_budget,
                          const Context& context) {
    assert(queues.size() == state.plan.prototypes.size());
    // Balls that are too small to touch their own periodic images have a faster path.
    if (queues.size() == 1 && state.plan.all_balls() &&
        state.batch.max_free_radius < state.plan.container.inradius)
        return accept_balls(state, queues.front(), placements, context);

    constexpr std::size_t tests_per_check = 256;
    ShapeAcceptor acceptor(state, placements);
    AcceptResult result = {std::vector<AcceptResult::PerPrototype>(queues.size())};
    // A queue hands out its darts in sorted runs (windows). This is what remains of each prototype's current
    // run.
    std::vector<std::span<const Dart>> untried_darts(queues.size());
    std::size_t next_check = tests_per_check;
    for (std::size_t index = state.batch.first; index < state.end();) {
        const std::size_t prototype = placements.prototype(index);
        AcceptResult::PerPrototype& progress = result.per_prototype[prototype];
        std::span<const Dart>& darts = untried_darts[prototype];
        if (darts.empty()) darts = queues[prototype].next_window(context);
        progress.time = darts.empty() ? 1 : darts.front().unit_time();
        if (darts.empty()) break;
        if (acceptor.try_at(darts.front(), index, result)) {
            ++progress.placed;
            ++result.placed;
            ++index;
        }
        darts = darts.subspan(1);

        if (result.wasted_facet_work() > facet_budget) break;
        if (result.tests < next_check) continue;
        throw_if_stopped(context);
        if (!within_budget(result)) break;
        next_check += tests_per_check;
    }
    return result;
}

}  // namespace tafoni::fill
