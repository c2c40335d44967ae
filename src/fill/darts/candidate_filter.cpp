#include "fill/darts/candidate_filter.h"

#include "core/vector_math.h"
#include "platform/compiler.h"

#include <algorithm>
#include <cassert>

namespace tafoni::fill {
namespace {

/// A cell with more obstacles than this is too large to lie inside any one of them.
constexpr std::size_t max_obstacles_for_sdf_test = 12;

/// Assigns darts to prototypes, in proportion to the darts that each asked for.
DiscreteDistribution dart_distribution(const ShapeBatch& batch) {
    std::vector<double> darts;
    darts.reserve(batch.per_prototype.size());
    for (const ShapeBatch::PerPrototype& group : batch.per_prototype) darts.push_back(group.darts);
    return DiscreteDistribution(darts);
}

Ball bounding_ball(const Box& box) {
    return {box.centre(), box.radius()};
}

}  // namespace

DartFilter::DartFilter(const BatchState& state)
    : state_(state),
      all_balls_(state.plan.all_balls()),
      rotation_sampler_(state.plan, state.batch.random),
      prototype_distribution_(dart_distribution(state.batch)),
      prototype_random_(state.batch.random.fork("lots")),
      candidates_(state.batch.per_prototype.size()) {
    if (state.plan.container.wall) wall_.emplace(state.plan.container);
}

void DartFilter::begin_block(std::size_t block) {
    const ResolvedPlan& plan = state_.plan;
    const Placements& placements = state_.placements;
    const Box box = grid().box_of(grid().first_leaf(block), grid().leaves_per_block());
    const std::span<const std::uint32_t> shapes = state_.bins.shapes_near(block);
    obstacles_.clear();
    bodies_.clear();
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        constexpr std::size_t prefetch_distance = 12;
        const std::size_t later = shapes[std::min(i + prefetch_distance, shapes.size() - 1)];
        prefetch(&placements.positions[later]);
        prefetch(&placements.scales[later]);

        const std::size_t index = shapes[i];
        const Ball bounding = {placements.positions[index], bounding_radius_of(plan, placements, index)};
        plan.container.for_each_periodic_shift(
            bounding.centre, bounding.radius + batch().max_free_radius, box, [&](const glm::dvec3& shift) {
                const Ball shifted = {bounding.centre + shift, bounding.radius};
                Obstacle& obstacle = obstacles_.emplace_back(Obstacle{shifted, shifted});
                if (all_balls_) return;
                const CollisionBody& body =
                    bodies_.emplace_back(body_of(plan, placements, index).shifted(shift));
                const Ball& inscribed = plan.prototypes[placements.prototype(index)].inscribed;
                obstacle.inscribed = {body.to_world(inscribed.centre), inscribed.radius * body.scale()};
            });
    }
    assert(bodies_.size() == (all_balls_ ? 0 : obstacles_.size()));
}

Range DartFilter::distance_bounds(const CollisionBody& body, const glm::dvec3& point) {
    stats_.facet_work += body.sdf().costs().bounds;
    return body.distance_bounds(point);
}

double DartFilter::distance(const CollisionBody& body, const glm::dvec3& point) {
    stats_.facet_work += body.sdf().costs().distance;
    return body.distance(point);
}

bool DartFilter::test_cell_against_sdfs(KdCell& cell) {
    const Ball ball = bounding_ball(grid().box_of(cell.first, cell.leaves));
    const auto bounds_from = [&](const CollisionBody& body) {
        const Range bounds = distance_bounds(body, ball.centre);
        const double too_deep_below = batch().min_free_radius - ball.radius;
        // The exact distance is slow, so it is computed only if the bounds are inconclusive and are also
        // wider than the cell's radius.
        if (bounds.low >= too_deep_below || bounds.high < too_deep_below ||
            bounds.high - bounds.low < ball.radius)
            return bounds;
        const double exact = distance(body, ball.centre);
        return Range{exact, exact};
    };
    // True if even the point of the cell farthest from the body has less room than every shape of the batch
    // needs.
    const auto is_too_deep = [&](const Range& bounds) {
        return bounds.high + ball.radius < batch().min_free_radius;
    };
    if (cell.near_wall) {
        const Range bounds = bounds_from(*wall_);
        if (is_too_deep(bounds)) return false;
        cell.near_wall = bounds.low - ball.radius < batch().max_free_radius;
    }
    if (all_balls_ || cell.nearby_obstacles.size() > max_obstacles_for_sdf_test) return true;
    return std::ranges::none_of(cell.nearby_obstacles, [&](std::uint32_t obstacle) {
        const CollisionBody& body = bodies_[obstacle];
        return !body.is_ball() && body.bounding_radius() > ball.radius && is_too_deep(bounds_from(body));
    });
}

void DartFilter::find_neighbours(const KdCell& leaf, const Box& box) {
    // If all shapes are balls, `free_radius_at` reads the obstacles directly, and only the wall is listed.
    leaf_neighbours_.clear();
    if (!all_balls_) {
        const Ball ball = bounding_ball(box);
        for (const std::uint32_t obstacle : leaf.nearby_obstacles) {
            if (distance_bounds(bodies_[obstacle], ball.centre).low < ball.radius + batch().max_free_radius)
                leaf_neighbours_.push_back(&bodies_[obstacle]);
        }
    }
    if (leaf.near_wall) leaf_neighbours_.push_back(&*wall_);
}

float DartFilter::free_radius_at(const glm::dvec3& position, const KdCell& leaf) {
    // Any starting value is safe that leaves room for every ball of the batch.
    double nearest_distance = 2 * batch().max_free_radius;
    if (all_balls_) {
        for (const std::uint32_t obstacle : leaf.nearby_obstacles) {
            const Ball& ball = obstacles_[obstacle].bounding;
            nearest_distance =
                std::min(nearest_distance, math::distance(position, ball.centre) - ball.radius);
        }
    }
    for (const CollisionBody* body : leaf_neighbours_) {
        const Range bounds = distance_bounds(*body, position);
        if (bounds.high < batch().min_free_radius) return 0;
        if (bounds.low < nearest_distance)
            nearest_distance = std::min(nearest_distance,
                                        bounds.low == bounds.high ? bounds.low : distance(*body, position));
    }
    return free_radius_from(state_.plan, nearest_distance);
}

bool DartFilter::probes_fit(const Dart& dart, std::size_t prototype) {
    const double scale = batch().per_prototype[prototype].scales.low;
    const double clearance = state_.plan.clearance(scale);
    const double inscribed_radius = state_.plan.prototypes[prototype].inscribed.radius * scale + clearance;
    // Test the inscribed ball, which needs no rotation, and list the bodies that the probes could reach.
    dart_neighbours_.clear();
    for (const CollisionBody* body : leaf_neighbours_) {
        const glm::dvec3 offset = dart.position - body->centre();
        const double range = body->bounding_radius() + batch().max_free_radius;
        if (math::dot(offset, offset) > range * range) continue;
        const double min_distance = distance_bounds(*body, dart.position).low;
        if (min_distance < inscribed_radius &&
            body->overlaps_ball(dart.position, inscribed_radius, stats_.facet_work))
            return false;
        if (min_distance < batch().max_free_radius) dart_neighbours_.push_back(body);
    }
    if (dart_neighbours_.empty()) return true;
    const glm::dmat3 rotation = math::rotation_matrix(rotation_sampler_.rotation_of(dart)) * scale;
    return std::ranges::none_of(state_.probes[prototype], [&](const Ball& probe) {
        const glm::dvec3 centre = dart.position + rotation * probe.centre;
        const double radius = probe.radius * scale + clearance;
        return std::ranges::any_of(dart_neighbours_, [&](const CollisionBody* body) {
            return body->overlaps_ball(centre, radius, stats_.facet_work);
        });
    });
}

void DartFilter::filter_darts(const KdCell& leaf, std::uint64_t key, int thrown,
                              std::span<const std::uint32_t> codes) {
    stats_ += {.leaves = 1, .darts_thrown = static_cast<std::size_t>(thrown), .darts_filtered = codes.size()};
    if (codes.empty()) return;
    const Box box = grid().box_of(leaf.first, leaf.leaves);
    find_neighbours(leaf, box);
    for (const std::uint32_t code : codes) {
        Dart dart = grid().dart_of(box.low, key, code);
        const std::size_t prototype =
            candidates_.size() == 1 ? 0
                                    : prototype_distribution_.pick(
                                          prototype_random_.uniform(static_cast<std::int64_t>(key + code)));
        if (state_.plan.prototypes[prototype].is_ball()) {
            dart.free_radius = free_radius_at(dart.position, leaf);
            if (dart.free_radius < batch().per_prototype[prototype].scales.low) continue;
        } else if (!probes_fit(dart, prototype)) {
            continue;
        }
        candidates_[prototype].push_back(dart);
    }
}

}  // namespace tafoni::fill
