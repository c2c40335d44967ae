// On a line the free intervals (gaps) can be listed, so each position is sampled directly, with no rejection.
// A gap of length g offers g - L + 1 start positions to a segment of length L. A Fenwick tree of those counts
// finds the gap that holds a uniformly chosen position, in logarithmic time. Lengths are fixed-point
// integers, whose sums cannot drift.
#include "fill/segments.h"

#include "core/vector_math.h"
#include "core/work.h"

#include <bit>
#include <cassert>
#include <queue>

namespace tafoni::fill {
namespace {

/// The length of the whole line, in fixed-point units.
constexpr std::uint64_t line_units = std::uint64_t{1} << 60;
constexpr std::size_t segments_per_report = 1 << 16;

struct FreeInterval {
    std::uint64_t length = 0;
    std::uint64_t start = 0;

    friend bool operator<(const FreeInterval& a, const FreeInterval& b) {
        return std::pair(a.length, a.start) < std::pair(b.length, b.start);
    }
};

/// A uniform integer in [0, bound), by rejection.
std::uint64_t uniform_below(std::uint64_t bound, const Random& random) {
    assert(bound > 0);
    const std::uint64_t mask = std::bit_ceil(bound) - 1;
    for (std::int64_t attempt = 0;; ++attempt) {
        if (const std::uint64_t number = random.bits(attempt) & mask; number < bound) return number;
    }
}

/// The gaps that are long enough for the current segment, in a Fenwick tree of their lengths and counts.
class UsableGaps {
public:
    explicit UsableGaps(std::size_t capacity) : gaps_(capacity + 1), sums_(capacity + 1) {}

    void add(const FreeInterval& gap) {
        const std::size_t slot = vacant_slot_ > 0 ? std::exchange(vacant_slot_, 0) : ++used_slots_;
        if (slot == gaps_.size()) append_slot();
        gaps_[slot] = gap;
        update(slot, gap.length, 1);
    }

    /// The number of positions at which a segment of `length` can start: in each gap, its spare length
    /// plus 1.
    [[nodiscard]] std::uint64_t start_count(std::uint64_t length) const { return total_.start_count(length); }

    /// Removes the gap that holds start position number `start_index`, and makes `start_index` relative to
    /// that gap.
    FreeInterval take(std::uint64_t length, std::uint64_t& start_index) {
        assert(start_index < start_count(length));
        // Descend the tree, to count the slots whose start positions all come before `start_index`.
        std::size_t before = 0;
        for (std::size_t step = std::bit_floor(used_slots_); step > 0; step /= 2) {
            if (before + step > used_slots_ || sums_[before + step].start_count(length) > start_index)
                continue;
            before += step;
            start_index -= sums_[before].start_count(length);
        }
        vacant_slot_ = before + 1;
        update(vacant_slot_, -gaps_[vacant_slot_].length, -std::uint64_t{1});
        return gaps_[vacant_slot_];
    }

private:
    struct Sum {
        std::uint64_t length = 0;
        std::uint64_t count = 0;

        /// The sum over the gaps of (length - segment_length + 1).
        [[nodiscard]] std::uint64_t start_count(std::uint64_t segment_length) const {
            return length - count * (segment_length - 1);
        }
    };

    /// Grows the tree by one empty slot. `add` reuses only the slot that was emptied last, so a short filling
    /// can need more slots than the initial capacity.
    void append_slot() {
        const std::size_t slot = sums_.size();
        Sum sum;
        for (std::size_t step = 1; step < (slot & -slot); step *= 2)
            sum = {sum.length + sums_[slot - step].length, sum.count + sums_[slot - step].count};
        sums_.push_back(sum);
        gaps_.emplace_back();
    }

    /// Adds to a slot's sums, modulo 2^64, so negated values subtract. `slot & -slot` is the lowest set bit.
    void update(std::size_t slot, std::uint64_t length, std::uint64_t count) {
        for (; slot < sums_.size(); slot += slot & -slot)
            sums_[slot] = {sums_[slot].length + length, sums_[slot].count + count};
        total_ = {total_.length + length, total_.count + count};
    }

    std::vector<FreeInterval> gaps_;  // Indexed from 1, like the tree.
    std::vector<Sum> sums_;
    Sum total_;
    std::size_t used_slots_ = 0;  ///< The number of slots used so far, which is also the highest.
    /// The slot that `take` last emptied, for `add` to reuse, or 0.
    std::size_t vacant_slot_ = 0;
};

/// The shortest-arc rotation that takes +X to the unit vector `direction`.
glm::dquat rotation_from_x(const glm::dvec3& direction) {
    // Normalising (1 + X.direction, X x direction) halves the angle. `0 - z` avoids a negative zero. For the
    // direction -X that quaternion vanishes, and a half turn about Y is used.
    const glm::dquat rotation = {1 + direction.x, 0, 0 - direction.z, direction.y};
    return math::length(rotation) > 1e-9 ? math::normalize(rotation) : glm::dquat(0, 0, 1, 0);
}

/// Appends a segment whose middle is at the arc length `along`, and whose half-length is `scale`, in metres.
void add_segment(Filling& filling, double along, double scale) {
    const ResolvedPlan& plan = filling.plan.layout();
    const ArcLengthPolyline& polyline = plan.container.polyline;
    Placements& placements = filling.placements;
    if (plan.prototypes.size() > 1) placements.prototypes.push_back(plan.prototype_of(placements.size()));
    if (plan.params.path.value) placements.rotations.push_back(rotation_from_x(polyline.tangent_at(along)));
    placements.positions.push_back(polyline.point_at(along));
    placements.scales.push_back(scale);
    filling.along.push_back(along);
}

}  // namespace

void place_segments(Filling& filling, const Context& context) {
    const ResolvedPlan& plan = filling.plan.layout();
    assert(plan.dimensions == 1 && filling.placements.size() == 0);
    const Random random = Random(plan.params.seed).fork("segments");
    const double metres_per_unit = plan.container.measure / line_units;
    const auto in_units = [metres_per_unit](double metres) {
        return static_cast<std::uint64_t>(std::ceil(metres / metres_per_unit));
    };

    filling.placements.positions.reserve(plan.count);
    filling.placements.scales.reserve(plan.count);
    filling.along.reserve(plan.count);
    UsableGaps usable(plan.count + 1);
    // Gaps wait here, longest first, until the segments have shrunk enough to fit them.
    std::priority_queue<FreeInterval> too_short;
    too_short.push({line_units, 0});
    // A periodic line is a loop, which is cut open at a random position. The first segment starts exactly at
    // the cut: it asks for the whole line, and so has only one possible position.
    const std::uint64_t cut = plan.container.periodic ? uniform_below(line_units, random) : 0;
    for (std::size_t index = 0; index < plan.count; ++index) {
        if (index % segments_per_report == 0)
            report_progress(context, "placing", static_cast<double>(index) / static_cast<double>(plan.count));
        const double scale = plan.scale_of(index, 0);
        const std::uint64_t length = in_units(2 * scale);
        const bool cuts_loop = plan.container.periodic && index == 0;
        const std::uint64_t clearance = cuts_loop ? 0 : in_units(plan.clearance(scale));
        const std::uint64_t needed_length = cuts_loop ? line_units : length + 2 * clearance;
        for (; !too_short.empty() && too_short.top().length >= needed_length; too_short.pop())
            usable.add(too_short.top());
        if (usable.start_count(needed_length) == 0) {
            filling.end = FillEnd::no_room;
            return;
        }
        std::uint64_t start_index = uniform_below(usable.start_count(needed_length),
                                                  random.fork("segment", static_cast<std::int64_t>(index)));
        const FreeInterval gap = usable.take(needed_length, start_index);
        assert(start_index + needed_length <= gap.length);
        // The segment splits its gap in two.
        const std::uint64_t before = start_index + clearance;
        too_short.push({before, gap.start});
        too_short.push({gap.length - before - length, gap.start + before + length});
        add_segment(
            filling,
            static_cast<double>((cut + gap.start + before + length / 2) % line_units) * metres_per_unit,
            scale);
    }
}

}  // namespace tafoni::fill
