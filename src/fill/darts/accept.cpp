#include "fill/darts/accept.h"

#include "core/work.h"
#include "fill/darts/newcomers.h"

namespace tafoni::fill {
namespace {

class Acceptor {
public:
    Acceptor(const Throw& shared, Placements& placements)
        : shared_(shared),
          layout_(shared.layout),
          container_(layout_.container),
          placements_(placements),
          turner_(layout_, shared.batch.random),
          newcomers_(container_, shared.batch.first, shared.end() - shared.batch.first,
                     contact_range(layout_, shared.batch)) {}

    /// Places shape `index` at the dart if it fits there.
    bool try_at(const Dart& dart, std::size_t index, Acceptance& acceptance) {
        const Prototype& prototype = layout_.prototypes[placements_.prototype(index)];
        const double scale = placements_.scales[index];
        if (prototype.is_round() && dart.room < scale) return false;
        Transform transform = {.translation = dart.place, .scale = scale};
        if (!prototype.is_round()) {
            transform.rotation = turner_.turn_of(dart);
            transform.translation -= transform.rotation * prototype.core.centre * scale;
        }
        if (body_hits({prototype, transform}, dart, acceptance)) return false;

        placements_.positions[index] = container_.wrapped(transform.translation);
        if (!placements_.rotations.empty()) placements_.rotations[index] = transform.rotation;
        newcomers_.add(index, placements_.positions[index]);
        return true;
    }

private:
    bool body_hits(const Body& body, const Dart& dart, Acceptance& acceptance) const {
        const double clearance = layout_.clearance(body.scale());
        OverlapTest test(body, clearance, layout_.dimensions);
        const auto hits = [&](std::size_t other, const glm::dvec3& shift) {
            const double apart = glm::distance(placements_.positions[other] + shift, body.centre());
            return apart < body.reach() + clearance + reach_of(layout_, placements_, other) &&
                   test.hits(body_of(layout_, placements_, other).shifted(shift));
        };
        // A ball's room has already told of the wall and of the earlier batches.
        const bool hit = newcomers_.any_near(body.centre(), hits) || hits_itself(body, clearance, test) ||
                         (!body.is_round() &&
                          (any_earlier(dart, hits) || (container_.wall && test.hits(Body(container_)))));
        ++acceptance.tests;
        acceptance.cells += test.cells_visited();
        (hit ? acceptance.work_in_vain : acceptance.work_of_use) += test.facet_work();
        return hit;
    }

    bool hits_itself(const Body& body, double clearance, OverlapTest& test) const {
        bool hit = false;
        container_.for_each_shift(body.centre(), 2 * body.reach() + clearance, {body.centre(), body.centre()},
                                  [&](const glm::dvec3& shift) {
                                      hit = hit || (shift != glm::dvec3(0) && test.hits(body.shifted(shift)));
                                  });
        return hit;
    }

    template <class Hits>
    [[nodiscard]] bool any_earlier(const Dart& dart, const Hits& hits) const {
        const Board& board = shared_.board;
        const glm::ivec3 block = glm::clamp(board.block_at(dart.place), glm::ivec3(0), board.blocks() - 1);
        return std::ranges::any_of(shared_.bins.shapes_near(board.index_of(block)), [&](std::size_t other) {
            bool hit = false;
            container_.for_each_shift(
                placements_.positions[other], reach_of(layout_, placements_, other) + shared_.batch.most_room,
                {dart.place, dart.place}, [&](const glm::dvec3& shift) { hit = hit || hits(other, shift); });
            return hit;
        });
    }

    const Throw& shared_;
    const Layout& layout_;
    const Container& container_;
    Placements& placements_;
    Turner turner_;
    Newcomers newcomers_;
};

}  // namespace

double Acceptance::facet_debt() const {
    constexpr double free_failures = 8;
    return static_cast<double>(work_in_vain) - free_failures * static_cast<double>(work_of_use);
}

Acceptance accept(const Throw& shared, std::span<Pool> pools, Placements& placements,
                  const std::function<bool(const Acceptance&)>& has_strength, double allowance,
                  const Context& context) {
    // Balls that are too small to meet their own images have a quicker way.
    if (pools.size() == 1 && shared.layout.is_round() &&
        shared.batch.most_room < shared.layout.container.depth)
        return accept_balls(shared, pools.front(), placements, context);

    constexpr std::size_t tests_per_check = 256;
    Acceptor acceptor(shared, placements);
    Acceptance acceptance = {std::vector<Acceptance::Share>(pools.size())};
    std::vector<std::span<const Dart>> windows(pools.size());
    std::size_t next_check = tests_per_check;
    for (std::size_t index = shared.batch.first; index < shared.end();) {
        const std::size_t prototype = placements.prototype(index);
        Acceptance::Share& share = acceptance.shares[prototype];
        std::span<const Dart>& darts = windows[prototype];
        if (darts.empty()) darts = pools[prototype].next_window(context);
        share.time = darts.empty() ? 1 : darts.front().moment();
        if (darts.empty()) break;
        if (acceptor.try_at(darts.front(), index, acceptance)) ++share.placed, ++acceptance.placed, ++index;
        darts = darts.subspan(1);

        if (acceptance.facet_debt() > allowance) break;
        if (acceptance.tests < next_check) continue;
        throw_if_stopped(context);
        if (!has_strength(acceptance)) break;
        next_check += tests_per_check;
    }
    return acceptance;
}

}  // namespace tafoni::fill
