#include "fill/darts/judge.h"

#include "core/prefetch.h"

#include <algorithm>

namespace tafoni::fill {
namespace {

/// A cell with more obstacles than this is too large to lie in any one of them.
constexpr std::size_t most_worth_asking = 12;

Lottery lottery_of(const Batch& batch) {
    std::vector<double> darts;
    darts.reserve(batch.shares.size());
    for (const Batch::Share& share : batch.shares) darts.push_back(share.darts);
    return Lottery(darts);
}

Sphere ball_round(const Box& box) {
    return {box.centre(), box.radius()};
}

}  // namespace

Judge::Judge(const Throw& shared)
    : shared_(shared),
      all_round_(shared.layout.is_round()),
      turner_(shared.layout, shared.batch.random),
      lottery_(lottery_of(shared.batch)),
      lots_(shared.batch.random.fork("lots")),
      kept_(shared.batch.shares.size()) {
    if (shared.layout.container.wall) wall_.emplace(shared.layout.container);
}

void Judge::enter(std::size_t block) {
    const Layout& layout = shared_.layout;
    const Placements& placements = shared_.placements;
    const Box box = board().box_of(board().first_leaf(block), board().leaves_per_block());
    const std::span<const std::uint32_t> shapes = shared_.bins.shapes_near(block);
    obstacles_.clear();
    bodies_.clear();
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        constexpr std::size_t look_ahead = 12;
        const std::size_t later = shapes[std::min(i + look_ahead, shapes.size() - 1)];
        prefetch(&placements.positions[later]);
        prefetch(&placements.scales[later]);

        const std::size_t index = shapes[i];
        const Sphere bounding = {placements.positions[index], reach_of(layout, placements, index)};
        layout.container.for_each_shift(
            bounding.centre, bounding.radius + batch().most_room, box, [&](const glm::dvec3& shift) {
                const Sphere shifted = {bounding.centre + shift, bounding.radius};
                Obstacle& obstacle = obstacles_.emplace_back(Obstacle{shifted, shifted});
                if (all_round_) return;
                const Body& body = bodies_.emplace_back(body_of(layout, placements, index).shifted(shift));
                const Sphere& core = layout.prototypes[placements.prototype(index)].core;
                obstacle.core = {body.to_world(core.centre), core.radius * body.scale()};
            });
    }
}

Range Judge::distance_bounds(const Body& body, const glm::dvec3& point) {
    tally_.facet_work += body.solid().costs().bounds;
    return body.distance_bounds(point);
}

double Judge::distance(const Body& body, const glm::dvec3& point) {
    tally_.facet_work += body.solid().costs().distance;
    return body.distance(point);
}

bool Judge::looks_open(Cell& cell) {
    const Sphere ball = ball_round(board().box_of(cell.first, cell.leaves));
    const auto bounds_from = [&](const Body& body) {
        const Range bounds = distance_bounds(body, ball.centre);
        const double deep_enough = batch().least_room - ball.radius;
        // The exact distance is worth its cost once cells are as fine as the bounds.
        if (bounds.low >= deep_enough || bounds.high < deep_enough || bounds.high - bounds.low < ball.radius)
            return bounds;
        const double exact = distance(body, ball.centre);
        return Range{exact, exact};
    };
    const auto is_buried = [&](const Range& bounds) {
        return bounds.high + ball.radius < batch().least_room;
    };
    if (cell.near_wall) {
        const Range bounds = bounds_from(*wall_);
        if (is_buried(bounds)) return false;
        cell.near_wall = bounds.low - ball.radius < batch().most_room;
    }
    if (all_round_ || cell.near.size() > most_worth_asking) return true;
    return std::ranges::none_of(cell.near, [&](std::uint32_t obstacle) {
        const Body& body = bodies_[obstacle];
        return !body.is_round() && body.reach() > ball.radius && is_buried(bounds_from(body));
    });
}

void Judge::find_neighbours(const Cell& leaf, const Box& box) {
    neighbours_.clear();
    if (!all_round_) {
        const Sphere ball = ball_round(box);
        for (const std::uint32_t obstacle : leaf.near) {
            if (distance_bounds(bodies_[obstacle], ball.centre).low < ball.radius + batch().most_room)
                neighbours_.push_back(&bodies_[obstacle]);
        }
    }
    if (leaf.near_wall) neighbours_.push_back(&*wall_);
}

float Judge::room_at(const glm::dvec3& place, const Cell& leaf) {
    double free = 2 * batch().most_room;
    if (all_round_) {
        for (const std::uint32_t obstacle : leaf.near) {
            const Sphere& ball = obstacles_[obstacle].bounding;
            free = std::min(free, glm::distance(place, ball.centre) - ball.radius);
        }
    }
    for (const Body* body : neighbours_) {
        const Range bounds = distance_bounds(*body, place);
        if (bounds.high < batch().least_room) return 0;
        if (bounds.low < free)
            free = std::min(free, bounds.low == bounds.high ? bounds.low : distance(*body, place));
    }
    return room_within(shared_.layout, free);
}

bool Judge::probes_fit(const Dart& dart, std::size_t prototype) {
    const double scale = batch().shares[prototype].scales.low;
    const double clearance = shared_.layout.clearance(scale);
    const double core = shared_.layout.prototypes[prototype].core.radius * scale + clearance;
    within_reach_.clear();
    for (const Body* body : neighbours_) {
        const glm::dvec3 apart = dart.place - body->centre();
        const double reach = body->reach() + batch().most_room;
        if (glm::dot(apart, apart) > reach * reach) continue;
        const double least = distance_bounds(*body, dart.place).low;
        if (least < core && body->meets(dart.place, core, tally_.facet_work)) return false;
        if (least < batch().most_room) within_reach_.push_back(body);
    }
    if (within_reach_.empty()) return true;
    const glm::dmat3 turn = glm::mat3_cast(turner_.turn_of(dart)) * scale;
    return std::ranges::none_of(shared_.probes[prototype], [&](const Sphere& probe) {
        const glm::dvec3 centre = dart.place + turn * probe.centre;
        const double radius = probe.radius * scale + clearance;
        return std::ranges::any_of(
            within_reach_, [&](const Body* body) { return body->meets(centre, radius, tally_.facet_work); });
    });
}

void Judge::judge(const Cell& leaf, std::uint64_t key, int thrown, std::span<const std::uint32_t> words) {
    tally_ += {1, static_cast<std::size_t>(thrown), words.size()};
    if (words.empty()) return;
    const Box box = board().box_of(leaf.first, leaf.leaves);
    find_neighbours(leaf, box);
    for (const std::uint32_t word : words) {
        Dart dart = board().dart_of(box.low, key, word);
        const std::size_t prototype =
            kept_.size() == 1 ? 0 : lottery_.pick(lots_.uniform(static_cast<std::int64_t>(key + word)));
        if (shared_.layout.prototypes[prototype].is_round()) {
            dart.room = room_at(dart.place, leaf);
            if (dart.room < batch().shares[prototype].scales.low) continue;
        } else if (!probes_fit(dart, prototype)) {
            continue;
        }
        kept_[prototype].push_back(dart);
    }
}

}  // namespace tafoni::fill
