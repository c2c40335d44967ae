// Each parent has a *block* of 2 x 2 children, numbered 0 to 3 row by row, so bit 0 is X and bit 1 is Z. The
// method has three steps:
//   1. Place each parent's *control point*, where its channel passes through its block.
//   2. Join each control point to its receiver's by a path of children from a lookup table, and
//      interpolate the height along it. A path avoids all other blocks of the network, so channels
//      meet only where their parents did.
//   3. Correct the drainage areas at confluences that have moved downstream.
#include "relief/drainage_network.h"

#include "relief/child_paths.h"
#include "relief/control_points.h"
#include "relief/flag_scan.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tafoni::relief {
namespace {

/// `correct_side_arm_areas` skips inflows of less than this many child nodes, whose error does no harm.
constexpr float min_side_arm_nodes = 250;

/// The arrays that drawing writes. As a local copy, the pointers stay in registers even though bytes are
/// stored through them.
struct ChildArrays {
    float* surface;
    float* area;
    std::int8_t* shift_x;
    std::int8_t* shift_z;
    Direction* receiver;
    std::uint8_t* water;
    std::uint8_t* role;
    PathRank* ranks;
};

/// The values that a parent gives to the children on its path.
struct PathFlow {
    std::uint8_t role;  ///< `channel`, or `pin_drain` for the flow path from a DEM sample.
    float area;         ///< The drainage area in square metres.
    bool is_outlet;     ///< The path starts in a lake or the sea.
    bool is_river;      ///< The area is large enough for the channel to hold water.
};

/// Whether the water at this wet child absorbs a path at height `surface`. The path continues instead if it
/// is below the water, flows out of a lake or the sea, is level with a lake, or is a river within river
/// water.
bool ends_in_water(const ChildArrays& arrays, const PathFlow& flow, int child, float surface) {
    if (surface < arrays.surface[child] || flow.is_outlet) return false;
    if (arrays.water[child] == lake && surface == arrays.surface[child]) return false;
    return is_standing(arrays.water[child]) || !flow.is_river;
}

/// Merges the path's role and area into the child. Returns true, having set the child's surface, if the path
/// beats any that was drawn there before: by a lower rank, or at equal rank by a lower surface.
bool claim_child(const ChildArrays& arrays, const PathFlow& flow, int child, PathRank rank, float surface) {
    arrays.role[child] |= flow.role;
    arrays.area[child] = std::max(arrays.area[child], flow.area);
    const PathRank previous_rank = arrays.ranks[child];
    if (rank > previous_rank || (rank == previous_rank && surface >= arrays.surface[child])) return false;
    if (is_standing(arrays.water[child]) && surface != arrays.surface[child]) arrays.water[child] = dry;
    arrays.ranks[child] = rank;
    arrays.surface[child] = surface;
    return true;
}

/// 1 at each parent whose block has children outside `owned`, and 0 elsewhere. The chart that owns those
/// children groups them into blocks differently, so paths there must follow a rule that both charts share.
NodeField<std::uint8_t> find_seam_parents(const LevelParams& level, const Region& parents,
                                          const std::optional<Region>& owned) {
    NodeField<std::uint8_t> on_seam(parents, owned ? 1 : 0);
    if (!owned) return on_seam;
    const Region owned_parents = owned->halved();
    const Region interior = overlap(
        parents, {owned_parents.x + block_parity(level), owned_parents.z + block_parity(level),
                  owned_parents.width - block_parity(level), owned_parents.height - block_parity(level)});
    for (int row = 0; row < interior.height; ++row) std::ranges::fill(on_seam.view(interior).row(row), 0);
    return on_seam;
}

/// Draws the parent's drainage network into the child, one parent node at a time.
class NetworkRefiner {
public:
    NetworkRefiner(const LevelParams& level, const LandGrid& parent, LandGrid& child,
                   const std::optional<Region>& owned)
        : level_(level),
          parent_(parent),
          child_(child),
          paths_(ChildPaths::of(parent.neighbourhood)),
          block_origin_{static_cast<int>(2 * parent.region.x - child.region.x) - block_parity(level),
                        static_cast<int>(2 * parent.region.z - child.region.z) - block_parity(level)},
          points_(place_control_points(level, parent)),
          on_seam_(find_seam_parents(level, parent.region, owned)),
          ranks_(child.region, unclaimed) {
        // On a seam, a control point stays on the child that coincides with its parent.
        for_each_flagged(on_seam_.begin(), on_seam_.size(), 1, [&](int node) {
            points_.x[node] = points_.z[node] = static_cast<float>(block_parity(level));
            points_.child[node] = static_cast<std::uint8_t>(3 * block_parity(level));
        });
        if (owned && block_parity(level) == 0) steer_off_seams(owned->halved());
    }

    void run() {
        const ChildArrays arrays = {child_.surface.begin(), child_.area.begin(),     child_.shift_x.begin(),
                                    child_.shift_z.begin(), child_.receiver.begin(), child_.water.begin(),
                                    child_.role.begin(),    ranks_.begin()};
        // Draw each parent that has a role. The margin's outer two rings serve only to place control points.
        const Region& parents = parent_.region;
        const Region drawn = overlap(parents, child_.region.halved().grown(network_margin)).grown(-2);
        const auto first_column = static_cast<int>(drawn.x - parents.x);
        for (std::int64_t z = drawn.z; z <= drawn.last_z(); ++z) {
            const int first = parents.index(drawn.x, z);
            for_each_flagged(&parent_.role[first], drawn.width, channel | pin_drain | pinned, [&](int i) {
                draw(arrays, first + i, {first_column + i, static_cast<int>(z - parents.z)});
            });
        }
        correct_side_arm_areas();
    }

private:
    /// A channel that runs along a seam could meander to one side only, and would stay straight. This moves
    /// its control points into the half of their blocks that is farther from the seam.
    void steer_off_seams(const Region& owned) {
        const float block_middle = cell_start(level_) + 1;
        const auto steer = [&](const Region& seam, int Step::*across, NodeField<float>& coordinates,
                               int child_bit) {
            for_each_node(overlap(seam, parent_.region), [&](std::int64_t x, std::int64_t z) {
                const int node = parent_.region.index(x, z);
                const Direction direction = parent_.receiver[node];
                if ((parent_.role[node] & channel) == 0 || is_standing(parent_.water[node]) ||
                    direction == nowhere || steps[direction].*across != 0)
                    return;
                coordinates[node] = block_middle + std::abs(coordinates[node] - block_middle);
                points_.child[node] |= child_bit;
            });
        };
        // The west and north seams: points in a block's outer half are mirrored into its inner half.
        steer({owned.x, owned.z, 1, owned.height}, &Step::x, points_.x, 1);
        steer({owned.x, owned.z, owned.width, 1}, &Step::z, points_.z, 2);
    }

    [[nodiscard]] bool in_child(int x, int z) const {
        return static_cast<unsigned>(x) < static_cast<unsigned>(child_.region.width) &&
               static_cast<unsigned>(z) < static_cast<unsigned>(child_.region.height);
    }

    /// Draws the step from one parent to its receiver, and passes on the parent's `pinned` flag (which marks
    /// a DEM sample). `position` is the parent's column and row.
    void draw(const ChildArrays& arrays, int node, Step position) {
        const int point_child = points_.child[node];
        const Step start = {block_origin_.x + 2 * position.x + (point_child & 1),
                            block_origin_.z + 2 * position.z + (point_child >> 1)};
        const Direction direction = parent_.receiver[node];
        const bool amid_water =
            is_standing(parent_.water[node]) && is_standing(parent_.water[parent_.receiver_of(node)]);
        if (direction != nowhere && !amid_water) draw_path(arrays, node, start);
        if (!in_child(start.x, start.z)) return;
        const int child = start.z * child_.region.width + start.x;
        arrays.role[child] |= parent_.role[node] & pinned;
        if (points_.inflow[node] >= min_side_arm_nodes * level_.cell * level_.cell)
            large_inflows_.emplace_back(child, points_.inflow[node]);
    }

    /// `start` is the column and row of the child that holds the parent's control point.
    void draw_path(const ChildArrays& arrays, int node, Step start) const {
        const Direction direction = parent_.receiver[node];
        const int next = parent_.receiver_of(node);
        const int from = points_.child[node];
        const int to = points_.child[next];
        // The channel's exact centre line, in child cells from `start`.
        const float from_x = points_.x[node] - static_cast<float>(from & 1);
        const float from_z = points_.z[node] - static_cast<float>(from >> 1);
        const float line_x = static_cast<float>(2 * steps[direction].x) + points_.x[next] - points_.x[node];
        const float line_z = static_cast<float>(2 * steps[direction].z) + points_.z[next] - points_.z[node];
        const float cell_edge = cell_start(level_);
        const bool crosses_seam = (on_seam_[node] | on_seam_[next]) != 0;
        const ChildPath& path = crosses_seam
                                    ? paths_.by_midpoint(direction, from, to, block_parity(level_))
                                    : path_for(node, from, to, from_x + line_x / 2 - (cell_edge + 0.5F),
                                               from_z + line_z / 2 - (cell_edge + 0.5F));

        const bool is_channel = (parent_.role[node] & channel) != 0;
        const PathFlow flow = {is_channel ? channel : pin_drain, is_channel ? parent_.area[node] : 0,
                               is_standing(parent_.water[node]),
                               parent_.area[node] >= level_.rivers.min_area};
        const float start_height = parent_.surface[node];
        const float end_height = parent_.surface[next];
        const int length = path.length;
        const int stride = child_.region.width;
        // Encodes where the centre line passes within a child's cell.
        const auto encode_shift = [cell_edge](float offset) {
            return static_cast<std::int8_t>(std::min(std::max(offset, cell_edge), cell_edge + 1) *
                                            shifts_per_cell);
        };
        for (int i = 0; i < length; ++i) {
            const ChildPath::Step stop = path.stops[i];
            if (!in_child(start.x + stop.x, start.z + stop.z)) continue;
            const int child = (start.z + stop.z) * stride + start.x + stop.x;
            const float t = stop.t;
            const float surface = std::max(start_height + t * (end_height - start_height), end_height);
            if (arrays.water[child] != dry && ends_in_water(arrays, flow, child, surface)) {
                if (parent_.water[next] != dry && !crosses_seam) return;
            } else if (claim_child(arrays, flow, child, stop.rank, surface)) {
                arrays.shift_x[child] = encode_shift(from_x + t * line_x - stop.x);
                arrays.shift_z[child] = encode_shift(from_z + t * line_z - stop.z);
                arrays.receiver[child] = stop.onward;
            }
        }
    }

    /// The table's path that passes nearest to the centre line's midpoint (`middle_x`, `middle_z`). If that
    /// path would cross another block of the network, returns the one through the two blocks' shared corner.
    [[nodiscard]] const ChildPath& path_for(int node, int from, int to, float middle_x,
                                            float middle_z) const {
        const Direction direction = parent_.receiver[node];
        const int span_x = 2 * steps[direction].x + (to & 1) - (from & 1);
        const int span_z = 2 * steps[direction].z + (to >> 1) - (from >> 1);
        const ChildPath& path = paths_.direct(
            direction, from, to,
            middle_x * static_cast<float>(span_z) > middle_z * static_cast<float>(span_x) ? 1 : 0);
        // A bitwise AND, to avoid a branch.
        const int crosses_network =
            static_cast<int>(path.crossing != nowhere) &
            static_cast<int>(parent_.in_network(node + parent_.offset(path.crossing)));
        return crosses_network != 0 ? paths_.by_corner(direction, from, to) : path;
    }

    /// An incoming path may join the outgoing one downstream of the control point. The control point is then
    /// on a side arm that the main river bypasses, but it was given the main river's drainage area. This
    /// reduces that area to the largest that really flows in.
    void correct_side_arm_areas() {
        std::vector<std::pair<int, float>> corrections;
        for (const auto& [child, expected] : large_inflows_) {
            if (ranks_[child] != at_control_point) continue;
            float inflow = channel_nodes * level_.cell * level_.cell;
            for (int direction = 0; direction < child_.neighbourhood.count; ++direction) {
                const int donor = child + child_.offset(direction);
                inflow = std::max(inflow, child_.area[donor] * static_cast<float>(child_.receiver[donor] ==
                                                                                  opposite(direction)));
            }
            if (inflow < expected) corrections.emplace_back(child, inflow);
        }
        for (const auto& [child, area] : corrections) child_.area[child] = area;
    }

    const LevelParams& level_;
    const LandGrid& parent_;
    LandGrid& child_;
    const ChildPaths& paths_;
    /// The column and row, in the child region, at which the first parent's block starts.
    Step block_origin_;
    ControlPoints points_;
    /// 1 at the parents beside a seam.
    NodeField<std::uint8_t> on_seam_;
    NodeField<PathRank> ranks_;  ///< The rank of the path that holds each child. The lowest wins.
    /// Children that hold a control point, and the drainage area that should flow into each.
    std::vector<std::pair<int, float>> large_inflows_;
};

}  // namespace

void refine_network(const LevelParams& level, const LandGrid& parent, LandGrid& child,
                    const std::optional<Region>& owned) {
    std::fill(child.area.begin(), child.area.end(), 0.0F);
    NetworkRefiner(level, parent, child, owned).run();
}

}  // namespace tafoni::relief
