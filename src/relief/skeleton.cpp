// Each parent owns a block of 2 x 2 children, and its channel's knot lies in that block. A path enters no
// other block of the skeleton than those of its ends, so channels meet only where their parents did.
#include "relief/skeleton.h"

#include "relief/knots.h"
#include "relief/nodes.h"
#include "relief/paths.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tafoni::relief {
namespace {

/// A side arm that claims to drain fewer children than this does no harm.
constexpr float noticed_nodes = 250;

/// The arrays that drawing writes. Held apart, they stay in registers although bytes are stored through them.
struct Canvas {
    float* surface;
    float* area;
    std::int8_t* shift_x;
    std::int8_t* shift_z;
    Direction* receiver;
    std::uint8_t* water;
    std::uint8_t* role;
    Rank* ranks;
};

/// What a parent hands to the children on its path.
struct Stream {
    std::uint8_t role;
    float area;
    bool is_outlet;
    bool is_river;
};

/// Whether the path ends in the child's water. Outlets, level at first, leave their lakes, and rivers run on
/// through their own.
bool is_swallowed(const Canvas& canvas, const Stream& stream, int child, float surface) {
    if (surface < canvas.surface[child] || stream.is_outlet) return false;
    if (canvas.water[child] == lake && surface == canvas.surface[child]) return false;
    return is_standing(canvas.water[child]) || !stream.is_river;
}

/// Returns whether the path wins the child.
bool claim(const Canvas& canvas, const Stream& stream, int child, Rank rank, float surface) {
    canvas.role[child] |= stream.role;
    canvas.area[child] = std::max(canvas.area[child], stream.area);
    const Rank held = canvas.ranks[child];
    if (rank > held || (rank == held && surface >= canvas.surface[child])) return false;
    if (is_standing(canvas.water[child]) && surface != canvas.surface[child]) canvas.water[child] = dry;
    canvas.ranks[child] = rank;
    canvas.surface[child] = surface;
    return true;
}

/// 1 at each parent whose block is not wholly the chart's own. Another chart would cut that block
/// differently.
Field<std::uint8_t> find_bound(const Level& level, const Region& parents, const std::optional<Region>& own) {
    Field<std::uint8_t> bound(parents, own ? 1 : 0);
    if (!own) return bound;
    const Region whole = own->halved();
    const Region free = overlap(parents, {whole.x + lean(level), whole.z + lean(level),
                                          whole.width - lean(level), whole.height - lean(level)});
    for (int row = 0; row < free.height; ++row) std::ranges::fill(bound.view(free).row(row), 0);
    return bound;
}

class Redrawing {
public:
    Redrawing(const Level& level, const Land& parent, Land& child, const std::optional<Region>& own)
        : level_(level),
          parent_(parent),
          child_(child),
          paths_(Paths::of(parent.neighbourhood)),
          corner_{static_cast<int>(2 * parent.region.x - child.region.x) - lean(level),
                  static_cast<int>(2 * parent.region.z - child.region.z) - lean(level)},
          knots_(tie_knots(level, parent)),
          bound_(find_bound(level, parent.region, own)),
          ranks_(child.region, unclaimed) {
        for_each_flagged(bound_.begin(), bound_.size(), 1, [&](int node) {
            knots_.x[node] = knots_.z[node] = static_cast<float>(lean(level));
            knots_.child[node] = static_cast<std::uint8_t>(3 * lean(level));
        });
        if (own && lean(level) == 0) steer_off_seams(own->halved());
    }

    void run() {
        const Canvas canvas = {child_.surface.begin(), child_.area.begin(),     child_.shift_x.begin(),
                               child_.shift_z.begin(), child_.receiver.begin(), child_.water.begin(),
                               child_.role.begin(),    ranks_.begin()};
        // The outermost two parents have no true knots.
        const int width = parent_.region.width;
        for (int z = 2; z + 2 < parent_.region.height; ++z) {
            for_each_flagged(&parent_.role[z * width + 2], width - 4, channel | guard | pinned, [&](int i) {
                draw(canvas, z * width + i + 2, {i + 2, z});
            });
        }
        starve_side_arms();
    }

private:
    /// A channel that runs along a seam could wind to one side only, and would stay straight. So it moves
    /// inside.
    void steer_off_seams(const Region& own) {
        const float inside = least_shift(level_) + 1;
        const auto steer = [&](const Region& seam, int Step::*across, Field<float>& places, int child_bit) {
            for_each_node(overlap(seam, parent_.region), [&](std::int64_t x, std::int64_t z) {
                const int node = parent_.region.index(x, z);
                const Direction direction = parent_.receiver[node];
                if ((parent_.role[node] & channel) == 0 || is_standing(parent_.water[node]) ||
                    direction == nowhere || steps[direction].*across != 0)
                    return;
                places[node] = inside + std::abs(places[node] - inside);
                knots_.child[node] |= child_bit;
            });
        };
        steer({own.x, own.z, 1, own.height}, &Step::x, knots_.x, 1);
        steer({own.x, own.z, own.width, 1}, &Step::z, knots_.z, 2);
    }

    [[nodiscard]] bool in_child(int x, int z) const {
        return static_cast<unsigned>(x) < static_cast<unsigned>(child_.region.width) &&
               static_cast<unsigned>(z) < static_cast<unsigned>(child_.region.height);
    }

    void draw(const Canvas& canvas, int node, Step place) {
        const int knot = knots_.child[node];
        const Step start = {corner_.x + 2 * place.x + (knot & 1), corner_.z + 2 * place.z + (knot >> 1)};
        const Direction direction = parent_.receiver[node];
        const bool amid_water =
            is_standing(parent_.water[node]) && is_standing(parent_.water[parent_.receiver_of(node)]);
        if (direction != nowhere && !amid_water) draw_path(canvas, node, start);
        if (!in_child(start.x, start.z)) return;
        const int child = start.z * child_.region.width + start.x;
        canvas.role[child] |= parent_.role[node] & pinned;
        if (knots_.inflow[node] >= noticed_nodes * level_.cell * level_.cell)
            large_knots_.emplace_back(child, knots_.inflow[node]);
    }

    void draw_path(const Canvas& canvas, int node, Step start) const {
        const Direction direction = parent_.receiver[node];
        const int next = parent_.receiver_of(node);
        const int from = knots_.child[node];
        const int to = knots_.child[next];
        // The channel's true line, in children from `start`.
        const float from_x = knots_.x[node] - static_cast<float>(from & 1);
        const float from_z = knots_.z[node] - static_cast<float>(from >> 1);
        const float line_x = static_cast<float>(2 * steps[direction].x) + knots_.x[next] - knots_.x[node];
        const float line_z = static_cast<float>(2 * steps[direction].z) + knots_.z[next] - knots_.z[node];
        const float least = least_shift(level_);
        const bool crosses_seam = (bound_[node] | bound_[next]) != 0;
        const Path& path = crosses_seam ? paths_.by_midpoint(direction, from, to, lean(level_))
                                        : path_for(node, from, to, from_x + line_x / 2 - (least + 0.5F),
                                                   from_z + line_z / 2 - (least + 0.5F));

        const bool is_channel = (parent_.role[node] & channel) != 0;
        const Stream stream = {is_channel ? channel : guard, is_channel ? parent_.area[node] : 0,
                               is_standing(parent_.water[node]),
                               parent_.area[node] >= level_.rivers.least_area};
        const float top = parent_.surface[node];
        const float foot = parent_.surface[next];
        const int length = path.length;
        const int stride = child_.region.width;
        const auto shift = [least](float along) {
            return static_cast<std::int8_t>(std::min(std::max(along, least), least + 1) * shifts_per_cell);
        };
        for (int i = 0; i < length; ++i) {
            const Path::Stop stop = path.stops[i];
            if (!in_child(start.x + stop.x, start.z + stop.z)) continue;
            const int child = (start.z + stop.z) * stride + start.x + stop.x;
            const float share = stop.share;
            const float surface = std::max(top + share * (foot - top), foot);
            if (canvas.water[child] != dry && is_swallowed(canvas, stream, child, surface)) {
                if (parent_.water[next] != dry && !crosses_seam) return;
            } else if (claim(canvas, stream, child, stop.rank, surface)) {
                canvas.shift_x[child] = shift(from_x + share * line_x - stop.x);
                canvas.shift_z[child] = shift(from_z + share * line_z - stop.z);
                canvas.receiver[child] = stop.onward;
            }
        }
    }

    /// The path that passes nearest to the line's middle.
    [[nodiscard]] const Path& path_for(int node, int from, int to, float middle_x, float middle_z) const {
        const Direction direction = parent_.receiver[node];
        const int span_x = 2 * steps[direction].x + (to & 1) - (from & 1);
        const int span_z = 2 * steps[direction].z + (to >> 1) - (from >> 1);
        const Path& path = paths_.direct(
            direction, from, to,
            middle_x * static_cast<float>(span_z) > middle_z * static_cast<float>(span_x) ? 1 : 0);
        const int trespass = static_cast<int>(path.crossing != nowhere) &
                             static_cast<int>(parent_.in_skeleton(node + parent_.offset(path.crossing)));
        return trespass != 0 ? paths_.by_corner(direction, from, to) : path;
    }

    /// A donor's path may meet the way out of a block before its knot, which is then a mere side arm.
    void starve_side_arms() {
        std::vector<std::pair<int, float>> starved;
        for (const auto& [child, due] : large_knots_) {
            if (ranks_[child] != at_knot) continue;
            float inflow = channel_nodes * level_.cell * level_.cell;
            for (int direction = 0; direction < child_.neighbourhood.count; ++direction) {
                const int donor = child + child_.offset(direction);
                inflow = std::max(inflow, child_.area[donor] * static_cast<float>(child_.receiver[donor] ==
                                                                                  opposite(direction)));
            }
            if (inflow < due) starved.emplace_back(child, inflow);
        }
        for (const auto& [child, area] : starved) child_.area[child] = area;
    }

    const Level& level_;
    const Land& parent_;
    Land& child_;
    const Paths& paths_;
    /// The first parent's block, in the child region.
    Step corner_;
    Knots knots_;
    /// Their knots stay on their own children.
    Field<std::uint8_t> bound_;
    Field<Rank> ranks_;
    /// Children that hold a knot, and the area that should reach each.
    std::vector<std::pair<int, float>> large_knots_;
};

}  // namespace

void redraw_skeleton(const Level& level, const Land& parent, Land& child, const std::optional<Region>& own) {
    std::fill(child.area.begin(), child.area.end(), 0.0F);
    Redrawing(level, parent, child, own).run();
}

}  // namespace tafoni::relief
