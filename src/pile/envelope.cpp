// A node's *clearance* is its distance to the nearest rock. A flood from outside finds the nodes that the
// ball's centre can reach, and the envelope is what the balls at the edge of that flood leave uncarved.
// Lengths are in voxels.
#include "pile/envelope.h"

#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/sparse_volume.h"

#include <algorithm>
#include <cassert>
#include <map>

namespace tafoni::pile {
namespace {

/// How far under the ground the envelope ends, so that no light shows beneath it once it is simplified.
constexpr double envelope_footing = 0.9;
/// A node's value and state, with its part of the mesh and of the simplifier's tables.
constexpr double envelope_bytes_per_node = 60;
constexpr std::size_t bricks_per_report = 256;
constexpr std::array<glm::ivec3, 6> face_steps = {
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

/// Calls `visit` for each integer point from `low` to `high`, inclusive.
template <class Visit>
void for_each_point(const glm::ivec3& low, const glm::ivec3& high, const Visit& visit) {
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) visit(glm::ivec3(x, y, z));
        }
    }
}

class BallRoller {
public:
    BallRoller(std::span<const TracedRock> rocks, const AltitudeFunction& altitude,
               const EnvelopeOptions& options, const Context& context)
        : rocks_(rocks),
          altitude_(altitude),
          options_(options),
          max_clearance_(static_cast<float>(options.ball_radius + 1)),
          grid_(bin_rocks(context)),
          values_(grid_.nodes(), max_clearance_),
          states_(grid_.nodes()),
          rim_balls_(grid_.bricks()) {}

    Mesh roll(const Context& context) && {
        parallel_stage(context, "voxelising", grid_.bricks(), bricks_per_report,
                       [&](std::size_t brick) { measure_clearances(brick); });
        flood(context);
        parallel_for(context, grid_.bricks(), [&](std::size_t brick) { find_rim_balls(brick); });
        parallel_stage(context, "closing gaps", grid_.bricks(), bricks_per_report,
                       [&](std::size_t brick) { carve(brick); });
        Mesh mesh = isosurface(grid_, values_, context);
        for (glm::vec3& position : mesh.positions) position = glm::dvec3(position) * options_.voxel;
        return mesh;
    }

private:
    enum class NodeState : std::uint8_t { blocked, free, reached };

    struct RimBall {
        glm::ivec3 centre;
        float radius;
    };

    /// The box of the nodes whose clearance a rock may lower, grown by `margin`.
    [[nodiscard]] std::pair<glm::ivec3, glm::ivec3> nodes_near(const TracedRock& rock, int margin) const {
        const Box box = rock.bounds().grown(max_clearance_ * options_.voxel + options_.inflation);
        return {glm::ivec3(glm::ceil(box.low / options_.voxel)) - margin,
                glm::ivec3(glm::floor(box.high / options_.voxel)) + margin};
    }

    /// Lists the rocks near each brick, and returns the bricks that have any. The margin of one node leaves
    /// the grid's outermost nodes at the greatest clearance.
    std::vector<glm::ivec3> bin_rocks(const Context& context) {
        std::map<std::array<int, 3>, std::size_t> indices;
        std::vector<glm::ivec3> bricks;
        for (std::uint32_t rock = 0; rock < rocks_.size(); ++rock) {
            throw_if_stopped(context);
            const auto [low, high] = nodes_near(rocks_[rock], 1);
            for_each_point(BrickGrid::brick_at(low), BrickGrid::brick_at(high), [&](const glm::ivec3& brick) {
                const auto [entry, is_new] = indices.try_emplace({brick.x, brick.y, brick.z}, bricks.size());
                if (is_new) bricks.push_back(brick), brick_rocks_.emplace_back();
                brick_rocks_[entry->second].push_back(rock);
            });
        }
        require_memory(context,
                       envelope_bytes_per_node * BrickGrid::brick_nodes * static_cast<double>(bricks.size()),
                       "A --shell of so many triangles");
        return bricks;
    }

    /// Calls `visit(position, value)` for the brick's nodes from `low` to `high`.
    template <class Visit>
    void update(std::size_t brick, const glm::ivec3& low, const glm::ivec3& high, const Visit& visit) {
        const glm::ivec3 corner = grid_.position_of(brick * BrickGrid::brick_nodes);
        for_each_point(glm::max(low, corner), glm::min(high, corner + (BrickGrid::brick_side - 1)),
                       [&](const glm::ivec3& position) {
                           visit(position, values_[BrickGrid::node_in(brick, position)]);
                       });
    }

    [[nodiscard]] double altitude_of(std::uint32_t node) const {
        return altitude_(glm::dvec3(grid_.position_of(node)) * options_.voxel) / options_.voxel;
    }

    void measure_clearances(std::size_t brick) {
        for (const std::uint32_t index : brick_rocks_[brick]) {
            const TracedRock& rock = rocks_[index];
            const Box box = rock.bounds();
            const auto [low, high] = nodes_near(rock, 0);
            update(brick, low, high, [&](const glm::ivec3& position, float& clearance) {
                // The box and the planes each give a lower bound on the distance, and the box is the cheaper.
                const glm::dvec3 point = glm::dvec3(position) * options_.voxel;
                const double to_box = box.distance_to(point);
                if (to_box - options_.inflation >= clearance * options_.voxel) return;
                const double distance =
                    std::max(to_box, rock.shape->planes.height_of(rock.to_local(point)) * rock.radius);
                clearance =
                    std::min(clearance, static_cast<float>((distance - options_.inflation) / options_.voxel));
            });
        }
        for (std::uint32_t i = 0; i < BrickGrid::brick_nodes; ++i) {
            const std::uint32_t node = brick * BrickGrid::brick_nodes + i;
            if (values_[node] >= options_.ball_radius && altitude_of(node) >= 0)
                states_[node] = NodeState::free;
        }
    }

    [[nodiscard]] bool is_outermost(std::uint32_t node) const {
        bool adjoins_nothing = false;
        for_each_point(glm::ivec3(-1), glm::ivec3(1), [&](const glm::ivec3& step) {
            adjoins_nothing = adjoins_nothing || grid_.neighbour(node, step) == BrickGrid::absent;
        });
        return adjoins_nothing;
    }

    void flood(const Context& context) {
        std::vector<std::uint32_t> pending;
        const auto reach = [&](std::uint32_t node) {
            if (node == BrickGrid::absent || states_[node] != NodeState::free) return;
            states_[node] = NodeState::reached;
            pending.push_back(node);
        };
        for (std::uint32_t start = 0; start < grid_.nodes(); ++start) {
            if (states_[start] == NodeState::free && is_outermost(start)) reach(start);
            while (!pending.empty()) {
                const std::uint32_t node = pending.back();
                pending.pop_back();
                if (node % BrickGrid::brick_nodes == 0) throw_if_stopped(context);
                for (const glm::ivec3& step : face_steps) reach(grid_.neighbour(node, step));
            }
        }
    }

    /// A ball at the flood's edge is as large as its clearance, so that it touches a rock between the nodes.
    void find_rim_balls(std::size_t brick) {
        for (std::uint32_t i = 0; i < BrickGrid::brick_nodes; ++i) {
            const std::uint32_t node = brick * BrickGrid::brick_nodes + i;
            const auto is_unreached = [&](const glm::ivec3& step) {
                const std::uint32_t other = grid_.neighbour(node, step);
                return other != BrickGrid::absent && states_[other] != NodeState::reached;
            };
            if (states_[node] == NodeState::reached && std::ranges::any_of(face_steps, is_unreached))
                rim_balls_[brick].push_back({grid_.position_of(node), values_[node]});
        }
    }

    /// Replaces the brick's clearances with the signed distance to the envelope, exact within a voxel of it.
    void carve(std::size_t brick) {
        const std::uint32_t first = brick * BrickGrid::brick_nodes;
        for (std::uint32_t node = first; node < first + BrickGrid::brick_nodes; ++node) {
            const auto depth = static_cast<float>(-altitude_of(node));
            const bool is_open =
                states_[node] == NodeState::reached || (depth > 0 && values_[node] >= max_clearance_);
            values_[node] =
                is_open ? max_clearance_ : std::max(depth - static_cast<float>(envelope_footing), -2.0F);
        }
        for (const std::uint32_t other : grid_.around(brick)) {
            if (other == BrickGrid::absent) continue;
            for (const RimBall& ball : rim_balls_[other]) {
                const int reach = static_cast<int>(ball.radius) + 1;
                update(brick, ball.centre - reach, ball.centre + reach,
                       [&](const glm::ivec3& position, float& value) {
                           value =
                               std::max(value, ball.radius - math::length(glm::vec3(position - ball.centre)));
                       });
            }
        }
    }

    std::span<const TracedRock> rocks_;
    const AltitudeFunction& altitude_;
    EnvelopeOptions options_;
    float max_clearance_;
    std::vector<std::vector<std::uint32_t>> brick_rocks_;
    BrickGrid grid_;
    std::vector<float> values_;
    std::vector<NodeState> states_;
    std::vector<std::vector<RimBall>> rim_balls_;  ///< For each brick.
};

}  // namespace

Mesh envelope_of(std::span<const TracedRock> rocks, const AltitudeFunction& altitude,
                 const EnvelopeOptions& options, const Context& context) {
    assert(options.voxel > 0 && options.ball_radius >= 2 && options.ball_radius <= max_ball_radius);
    return BallRoller(rocks, altitude, options, context).roll(context);
}

}  // namespace tafoni::pile
