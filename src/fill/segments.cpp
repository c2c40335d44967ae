// On a line the free places can be listed, so each segment is drawn from them directly. Lengths are whole
// numbers, whose sums cannot drift.
#include "fill/segments.h"

#include "core/work.h"

#include <glm/gtc/quaternion.hpp>

#include <bit>
#include <queue>

namespace tafoni::fill {
namespace {

/// The whole line is this long.
constexpr std::uint64_t line_units = std::uint64_t{1} << 60;
constexpr std::size_t segments_per_report = 1 << 16;

struct Gap {
    std::uint64_t length = 0;
    std::uint64_t start = 0;

    friend bool operator<(const Gap& a, const Gap& b) {
        return std::pair(a.length, a.start) < std::pair(b.length, b.start);
    }
};

/// A uniform whole number under `bound`.
std::uint64_t below(std::uint64_t bound, const Random& random) {
    const std::uint64_t mask = std::bit_ceil(bound) - 1;
    for (std::int64_t attempt = 0;; ++attempt) {
        if (const std::uint64_t number = random.bits(attempt) & mask; number < bound) return number;
    }
}

/// The gaps that the current segment fits in, as a Fenwick tree of their lengths and their number.
class OpenGaps {
public:
    explicit OpenGaps(std::size_t most) : gaps_(most + 1), sums_(most + 1) {}

    void add(const Gap& gap) {
        const std::size_t slot = vacant_ > 0 ? std::exchange(vacant_, 0) : ++used_;
        gaps_[slot] = gap;
        change(slot, gap.length, 1);
    }

    /// The places at which a segment can start. A gap has one more than it has length to spare.
    [[nodiscard]] std::uint64_t places(std::uint64_t length) const { return total_.places(length); }

    /// Removes the gap that holds the `place`-th of those, and makes `place` its distance from the gap's
    /// start.
    Gap take(std::uint64_t length, std::uint64_t& place) {
        std::size_t before = 0;
        for (std::size_t step = std::bit_floor(used_); step > 0; step /= 2) {
            if (before + step > used_ || sums_[before + step].places(length) > place) continue;
            before += step;
            place -= sums_[before].places(length);
        }
        vacant_ = before + 1;
        change(vacant_, -gaps_[vacant_].length, -std::uint64_t{1});
        return gaps_[vacant_];
    }

private:
    struct Sum {
        std::uint64_t length = 0;
        std::uint64_t count = 0;

        [[nodiscard]] std::uint64_t places(std::uint64_t wanted) const {
            return length - count * (wanted - 1);
        }
    };

    void change(std::size_t slot, std::uint64_t length, std::uint64_t count) {
        for (; slot < sums_.size(); slot += slot & -slot)
            sums_[slot] = {sums_[slot].length + length, sums_[slot].count + count};
        total_ = {total_.length + length, total_.count + count};
    }

    std::vector<Gap> gaps_;  // From 1.
    std::vector<Sum> sums_;
    Sum total_;
    std::size_t used_ = 0;
    std::size_t vacant_ = 0;
};

/// The least turn that takes X to `heading`.
glm::dquat turn_towards(const glm::dvec3& heading) {
    const glm::dquat turn = {1 + heading.x, 0, 0 - heading.z, heading.y};
    return glm::length(turn) > 1e-9 ? glm::normalize(turn) : glm::dquat(0, 0, 1, 0);
}

void add_segment(Filling& filling, double along, double scale) {
    const Layout& layout = filling.plan.layout();
    const Track& track = layout.container.track;
    Placements& placements = filling.placements;
    if (layout.prototypes.size() > 1) placements.prototypes.push_back(layout.prototype_of(placements.size()));
    if (layout.params.path.value) placements.rotations.push_back(turn_towards(track.heading_at(along)));
    placements.positions.push_back(track.point_at(along));
    placements.scales.push_back(scale);
    filling.along.push_back(along);
}

}  // namespace

void place_segments(Filling& filling, const Context& context) {
    const Layout& layout = filling.plan.layout();
    const Random random = Random(layout.params.seed).fork("segments");
    const double unit = layout.container.measure / line_units;
    const auto in_units = [unit](double metres) {
        return static_cast<std::uint64_t>(std::ceil(metres / unit));
    };

    filling.placements.positions.reserve(layout.count);
    filling.placements.scales.reserve(layout.count);
    filling.along.reserve(layout.count);
    OpenGaps open(layout.count + 1);
    std::priority_queue<Gap> narrow;
    narrow.push({line_units, 0});
    // A loop is cut open at its first segment.
    const std::uint64_t cut = layout.container.periodic ? below(line_units, random) : 0;
    for (std::size_t index = 0; index < layout.count; ++index) {
        if (index % segments_per_report == 0)
            report_progress(context, "placing",
                            static_cast<double>(index) / static_cast<double>(layout.count));
        const double scale = layout.scale_of(index, 0);
        const std::uint64_t length = in_units(2 * scale);
        const bool cuts = layout.container.periodic && index == 0;
        const std::uint64_t clearance = cuts ? 0 : in_units(layout.clearance(scale));
        const std::uint64_t needed = cuts ? line_units : length + 2 * clearance;
        for (; !narrow.empty() && narrow.top().length >= needed; narrow.pop()) open.add(narrow.top());
        if (open.places(needed) == 0) {
            filling.end = FillEnd::no_room;
            return;
        }
        std::uint64_t place =
            below(open.places(needed), random.fork("segment", static_cast<std::int64_t>(index)));
        const Gap gap = open.take(needed, place);
        const std::uint64_t before = place + clearance;
        narrow.push({before, gap.start});
        narrow.push({gap.length - before - length, gap.start + before + length});
        add_segment(filling, static_cast<double>((cut + gap.start + before + length / 2) % line_units) * unit,
                    scale);
    }
}

}  // namespace tafoni::fill
