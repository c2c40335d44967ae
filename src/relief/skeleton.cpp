// Each parent owns a block of 2 x 2 children, and its channel's node lies in that block. A path enters no
// other block of the skeleton than those of its ends, so channels meet only where their parents did.
#include "relief/skeleton.h"

#include "relief/dice.h"
#include "relief/nodes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace tafoni::relief {
namespace {

/// How far a channel is jostled, in parent cells.
constexpr float jostle = 0.6F;
/// Rivers stop winding at scales below their width: the jostle fades as the half-width grows to this many
/// cells.
constexpr float stiff_half_width = 0.45F;

/// A side arm that claims to drain fewer children than this does no harm.
constexpr float noticed_nodes = 120;

/// Where paths collide, the lower rank wins, and then the lower surface. Both keep every path falling.
enum Rank : std::uint8_t { leaving, at_node, arriving, unclaimed };

/// Where a parent's channel passes, in children from the corner of the child region.
struct Knot {
    Step child;
    float x;
    float z;
};

struct Path {
    std::array<Step, 8> children;
    int length = 0;
};

class Redrawing {
public:
    Redrawing(const Level& level, const Land& parent, Land& child)
        : level_(level),
          parent_(parent),
          child_(child),
          lean_(level.depth & 1),
          least_shift_(lean_ ? -1.0F / 3 : -2.0F / 3),
          corner_{static_cast<int>(2 * parent.region.x - child.region.x),
                  static_cast<int>(2 * parent.region.z - child.region.z)},
          lacks_antidiagonal_(parent.neighbourhood.count == six.count),
          knots_(parent.region),
          main_donors_(parent.region, nowhere),
          inflows_(parent.region, 0),
          ranks_(child.region, unclaimed) {}

    void run() {
        const std::vector<Step> members = list_members();
        for (const Step& member : members) offer_to_receiver(index(member));
        const Field<float> dice = roll_dice(level_.random.fork("jostle"), parent_.region);
        for (const Step& member : members) knots_[index(member)] = tie_knot(member, dice[index(member)]);
        for (const Step& member : members) draw_step(member);
        for (const Step& member : members) note_if_bypassed(index(member));
        for (const auto& [node, area] : starved_) child_.area[node] = area;
    }

private:
    [[nodiscard]] int index(Step member) const { return member.z * parent_.region.width + member.x; }
    [[nodiscard]] bool in_child(Step node) const {
        return static_cast<unsigned>(node.x) < static_cast<unsigned>(child_.region.width) &&
               static_cast<unsigned>(node.z) < static_cast<unsigned>(child_.region.height);
    }
    [[nodiscard]] int child_index(Step node) const { return node.z * child_.region.width + node.x; }
    [[nodiscard]] Step own_child(Step member) const {
        return {corner_.x + 2 * member.x, corner_.z + 2 * member.z};
    }
    [[nodiscard]] int owner(Step node) const {
        return index({(node.x - corner_.x + lean_) >> 1, (node.z - corner_.z + lean_) >> 1});
    }
    [[nodiscard]] bool is_listed(Step member) const {
        return member.x > 0 && member.z > 0 && member.x + 1 < parent_.region.width &&
               member.z + 1 < parent_.region.height;
    }

    /// The parents that have a role, but for the outermost.
    [[nodiscard]] std::vector<Step> list_members() const {
        std::vector<Step> members;
        members.reserve(parent_.region.size() / 2);
        for (int z = 1; z + 1 < parent_.region.height; ++z) {
            for_each_flagged(&parent_.role[index({1, z})], parent_.region.width - 2, 127, [&](int i) {
                members.push_back({i + 1, z});
            });
        }
        return members;
    }

    void offer_to_receiver(int member) {
        const Direction direction = parent_.receiver[member];
        const int receiver = member + parent_.offset(direction);
        const bool largest = direction != nowhere && parent_.area[member] > inflows_[receiver];
        if (!largest) return;
        inflows_[receiver] = parent_.area[member];
        main_donors_[receiver] = opposite(direction);
    }

    [[nodiscard]] Knot tie_knot(Step member, float dice) const {
        const int node = index(member);
        const Step own = own_child(member);
        if ((parent_.role[node] & pinned) != 0 || is_standing(parent_.water[node])) return fixed_knot(member);

        // With no donor, the node is averaged with itself.
        const Direction up = main_donors_[node];
        const Direction down = up == nowhere ? nowhere : parent_.receiver[node];
        const Step to_up = steps[up];
        const Step to_down = steps[down];
        const float half_width = level_.rivers.half_width(parent_.area[node]) / level_.cell;
        const float reach = jostle * std::clamp(2 - 2 * half_width / stiff_half_width, 0.0F, 1.0F);
        // Only sideways, since moving along the channel would put steps in its bed.
        const Step ahead = steps[parent_.receiver[node]];
        const float aside = reach * dice / parent_.neighbourhood.length(parent_.receiver[node]);
        const auto place = [&](const Field<std::int8_t>& shift, int bend, int across) {
            const int shifts =
                2 * shift[node] + shift[node + parent_.offset(up)] + shift[node + parent_.offset(down)];
            const float smooth =
                0.25F * (static_cast<float>(shifts) / shifts_per_cell + static_cast<float>(bend));
            const float first = least_shift_ - static_cast<float>(lean_);
            return std::clamp(2 * (smooth + aside * static_cast<float>(across)), first, first + 2);
        };
        const float x = place(parent_.shift_x, to_up.x + to_down.x, -ahead.z);
        const float z = place(parent_.shift_z, to_up.z + to_down.z, ahead.x);
        const auto child_of = [&](float along) {
            return (along >= least_shift_ + static_cast<float>(1 - lean_) ? 1 : 0) - lean_;
        };
        return {{own.x + child_of(x), own.z + child_of(z)},
                x - static_cast<float>(child_of(x)),
                z - static_cast<float>(child_of(z))};
    }

    [[nodiscard]] Knot fixed_knot(Step member) const { return {own_child(member), 0, 0}; }

    /// Extends the path to `goal` by the fewest steps, keeping near the line from `from` to `to`. Returns
    /// whether it stepped into a block of the skeleton other than `ends`. Its choices are a coin toss, so it
    /// has no branches.
    bool walk(Path& path, Step goal, const Knot& from, const Knot& to, std::pair<int, int> ends) const {
        const float line_x = static_cast<float>(to.child.x - from.child.x) + (to.x - from.x);
        const float line_z = static_cast<float>(to.child.z - from.child.z) + (to.z - from.z);
        const float centre = least_shift_ + 0.5F;
        const auto straying = [&](int x, int z) {
            return std::abs((static_cast<float>(x - from.child.x) + centre - from.x) * line_z -
                            (static_cast<float>(z - from.child.z) + centre - from.z) * line_x);
        };
        int trespasses = 0;
        for (Step here = path.children[path.length]; ((here.x ^ goal.x) | (here.z ^ goal.z)) != 0;) {
            const Step left = {goal.x - here.x, goal.z - here.z};
            const Step sign = {std::clamp(left.x, -1, 1), std::clamp(left.z, -1, 1)};
            // The two steps that shorten the way.
            Step first = sign;
            Step second = {sign.x * (std::abs(left.x) >= std::abs(left.z)),
                           sign.z * (std::abs(left.z) >= std::abs(left.x))};
            if (lacks_antidiagonal_ && sign.x * sign.z < 0) {
                first.z = 0;
                second = {0, sign.z};
            }
            const int take_second =
                straying(here.x + second.x, here.z + second.z) < straying(here.x + first.x, here.z + first.z);
            here = {here.x + first.x + take_second * (second.x - first.x),
                    here.z + first.z + take_second * (second.z - first.z)};
            path.children[++path.length] = here;
            const int block = owner(here);
            trespasses |= (block != ends.first) & (block != ends.second) & parent_.in_skeleton(block);
        }
        return trespasses != 0;
    }

    void find_path(Step member, const Knot& from, const Knot& to, Path& path) const {
        const Direction direction = parent_.receiver[index(member)];
        const std::pair ends = {index(member), index(member) + parent_.offset(direction)};
        path.children[0] = from.child;
        path.length = 0;
        if (!walk(path, to.child, from, to, ends)) return;

        // Only a diagonal can trespass, and its blocks share a corner.
        const Step step = steps[direction];
        const Step own = own_child(member);
        const Step corner = {own.x - lean_ + (step.x > 0 ? 1 : 0), own.z - lean_ + (step.z > 0 ? 1 : 0)};
        path.length = 0;
        walk(path, corner, from, to, ends);
        path.children[++path.length] = {corner.x + step.x, corner.z + step.z};
        walk(path, to.child, from, to, ends);
    }

    void draw_step(Step member) {
        const int node = index(member);
        const Direction direction = parent_.receiver[node];
        const int receiver = node + parent_.offset(direction);
        const Knot& from = knots_[node];
        if (direction != nowhere &&
            !(is_standing(parent_.water[node]) && is_standing(parent_.water[receiver]))) {
            const Step next = {member.x + steps[direction].x, member.z + steps[direction].z};
            draw_path(
                member, from,
                parent_.role[receiver] != hillside && is_listed(next) ? knots_[receiver] : fixed_knot(next));
        }
        if ((parent_.role[node] & pinned) != 0 && in_child(from.child)) {
            child_.role[child_index(from.child)] |= pinned;
        }
    }

    void draw_path(Step member, const Knot& from, const Knot& to) {
        const int node = index(member);
        const int receiver = node + parent_.offset(parent_.receiver[node]);
        find_path(member, from, to, path_);
        const Path& path = path_;
        const float top = parent_.surface[node];
        const float foot = parent_.surface[receiver];
        const float per_step = 1 / static_cast<float>(path.length);
        for (int i = 0; i < path.length; ++i) {
            const Step here = path.children[i];
            if (!in_child(here)) continue;
            const float share = static_cast<float>(i) * per_step;
            const float surface = std::max(top + share * (foot - top), foot);
            const int child = child_index(here);
            if (child_.water[child] != dry && is_swallowed(node, child, surface)) {
                if (parent_.water[receiver] != dry) return;
                continue;
            }
            if (!claim(node, child,
                       static_cast<Rank>(at_node * (i == 0) + arriving * (owner(here) == receiver)), surface))
                continue;
            const auto shift = [&](int from_child, float from_shift, int to_child, float to_shift, int at) {
                const float along =
                    static_cast<float>(from_child - at) + from_shift +
                    share * (static_cast<float>(to_child - from_child) + (to_shift - from_shift));
                return static_cast<std::int8_t>(std::clamp(along, least_shift_, least_shift_ + 1) *
                                                shifts_per_cell);
            };
            child_.shift_x[child] = shift(from.child.x, from.x, to.child.x, to.x, here.x);
            child_.shift_z[child] = shift(from.child.z, from.z, to.child.z, to.z, here.z);
            child_.receiver[child] =
                direction_of(path.children[i + 1].x - here.x, path.children[i + 1].z - here.z);
        }
    }

    /// Whether the path ends in the child's water. Outlets, level at first, leave their lakes, and rivers run
    /// on through their own.
    [[nodiscard]] bool is_swallowed(int node, int child, float surface) const {
        if (surface < child_.surface[child] || is_standing(parent_.water[node])) return false;
        if (child_.water[child] == lake && surface == child_.surface[child]) return false;
        return is_standing(child_.water[child]) || parent_.area[node] < level_.rivers.least_area;
    }

    /// Returns whether the path wins the child.
    bool claim(int node, int child, Rank rank, float surface) {
        const bool is_channel = (parent_.role[node] & channel) != 0;
        child_.role[child] |= is_channel ? channel : guard;
        child_.area[child] = std::max(child_.area[child], is_channel ? parent_.area[node] : 0);
        if (rank > ranks_[child] || (rank == ranks_[child] && surface >= child_.surface[child])) return false;
        if (is_standing(child_.water[child]) && surface != child_.surface[child]) child_.water[child] = dry;
        ranks_[child] = rank;
        child_.surface[child] = surface;
        return true;
    }

    /// A donor's path may meet the way out of a block before its node. The node is then a mere side arm.
    void note_if_bypassed(int node) {
        const Step place = knots_[node].child;
        if (inflows_[node] < noticed_nodes * level_.cell * level_.cell || !in_child(place)) return;
        const int child = child_index(place);
        if (ranks_[child] != at_node || is_standing(parent_.water[node + parent_.offset(main_donors_[node])]))
            return;
        float inflow = channel_nodes * level_.cell * level_.cell;
        for (int direction = 0; direction < child_.neighbourhood.count; ++direction) {
            const int donor = child + child_.offset(direction);
            inflow = std::max(inflow, child_.receiver[donor] == opposite(direction) ? child_.area[donor] : 0);
        }
        if (inflow < inflows_[node]) starved_.emplace_back(child, inflow);
    }

    const Level& level_;
    const Land& parent_;
    Land& child_;
    /// Blocks take the child after their parent's own and the one before by turns, so that cells do not
    /// drift.
    int lean_;
    /// A child's cell runs from this shift to one more.
    float least_shift_;
    /// The first parent's own child.
    Step corner_;
    bool lacks_antidiagonal_;
    Path path_;
    Field<Knot> knots_;
    Field<Direction> main_donors_;
    Field<float> inflows_;
    Field<std::uint8_t> ranks_;
    std::vector<std::pair<int, float>> starved_;
};

}  // namespace

void redraw_skeleton(const Level& level, const Land& parent, Land& child) {
    std::fill(child.area.begin(), child.area.end(), 0.0F);
    Redrawing(level, parent, child).run();
}

}  // namespace tafoni::relief
