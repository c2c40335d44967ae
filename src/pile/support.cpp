#include "pile/support.h"

#include "core/vector_math.h"
#include "geometry/outlines.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <numeric>
#include <utility>

namespace tafoni::pile {
namespace {

/// A contact's lift is the upward component of its normal into the stone: 1 from directly below, 0 from the
/// side, and -1 from above. A contact with more lift than `carrying_lift` can bear the stone's weight, and
/// one with more than `steadying_lift` can keep it from tipping.
constexpr double carrying_lift = 0.3;
constexpr double steadying_lift = -0.25;
/// A centroid may overhang its steadying contacts by this fraction of the stone's radius, since contacts have
/// area.
constexpr double overhang_by_radius = 0.06;
/// The allowed overhang also grows by this fraction of the stone's depth in the region, since the pile holds
/// a deeper stone in place. Without this, each removal would cause the next, and dig a crater.
constexpr double overhang_by_depth = 0.7;
/// A stone deeper than this many of its radii need only be wedged by two contacts.
constexpr double buried_depth = 1.6;
constexpr int min_mean_contacts = 3;
constexpr double sqrt_half = 0.70710678;
/// The horizontal directions along which a stone's contacts must straddle its centroid.
constexpr std::array<glm::dvec2, 4> balance_directions = {
    {{1, 0}, {0, 1}, {sqrt_half, sqrt_half}, {sqrt_half, -sqrt_half}}};

class SupportPruner {
public:
    SupportPruner(const PileLayout& layout, const StoneTiling& tiling)
        : layout_(layout),
          tiling_(tiling),
          starts_(layout.stones.size() + 2),
          is_kept_(layout.stones.size(), true) {
        // A counting sort of links by stone. Offsetting by 2 lets `starts_[stone + 1]` be the write cursor.
        for_each_link_end([&](std::int32_t stone, std::uint32_t /*link*/) { ++starts_[stone + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        links_.resize(starts_.back());
        for_each_link_end(
            [&](std::int32_t stone, std::uint32_t link) { links_[starts_[stone + 1]++] = link; });
    }

    /// Removes outer stones until all that remain are supported. Losing a contact never steadies a stone, so
    /// the order of removal does not matter.
    void remove_unsupported(const SupportRules& rules) {
        std::vector<std::int32_t> pending(layout_.stones.size());
        std::iota(pending.begin(), pending.end(), 0);
        while (!pending.empty()) {
            const std::int32_t stone = pending.back();
            pending.pop_back();
            if (!is_kept_[stone] || !layout_.stones[stone].is_outer() || is_supported(stone, rules)) continue;
            is_kept_[stone] = false;
            for_each_link(stone,
                          [&](std::int32_t other, const ContactLink& /*link*/) { pending.push_back(other); });
        }
    }

    /// Keeps the stones that a chain of contacts joins to the ground.
    void keep_grounded() {
        std::vector<bool> seen(is_kept_.size());
        for (std::int32_t stone = 0; stone < std::ssize(is_kept_); ++stone) {
            if (!seen[stone] && is_kept_[stone] && is_grounded(stone)) connected_group(stone, seen);
        }
        is_kept_ = std::move(seen);
    }

    /// Keeps each connected group that has the most stones in some part of the region.
    void keep_largest(const SupportRules& rules) {
        assert(rules.part_of);
        std::vector<std::vector<std::int32_t>> groups;
        // For each part: the highest count of stones, and the group that has it.
        std::map<std::uint32_t, std::pair<std::size_t, std::size_t>> best;
        std::vector<bool> seen(is_kept_.size());
        for (std::int32_t first = 0; first < std::ssize(is_kept_); ++first) {
            if (seen[first] || !is_kept_[first]) continue;
            std::map<std::uint32_t, std::size_t> counts;
            for (const std::int32_t stone : groups.emplace_back(connected_group(first, seen)))
                ++counts[rules.part_of(layout_.stones[stone])];
            for (const auto& [part, count] : counts) {
                if (count > best[part].first) best[part] = {count, groups.size() - 1};
            }
        }
        is_kept_.assign(is_kept_.size(), false);
        for (const auto& [part, largest] : best) {
            const std::vector<std::int32_t> group = std::exchange(groups[largest.second], {});
            for (const std::int32_t stone : group) is_kept_[stone] = true;
        }
    }

    /// Removes stones that touch no other stone, outermost first, until the mean number of contacts reaches
    /// `min_mean_contacts`. In a small heap they would outnumber the rest.
    void limit_isolated() {
        std::vector<std::int32_t> isolated;
        // The total number of contacts, less `min_mean_contacts` for each stone.
        std::int64_t surplus = 0;
        for (std::int32_t stone = 0; stone < std::ssize(is_kept_); ++stone) {
            if (!is_kept_[stone]) continue;
            int neighbours = 0;
            for_each_link(stone, [&](std::int32_t /*other*/, const ContactLink& /*link*/) { ++neighbours; });
            surplus += neighbours + (is_grounded(stone) ? 1 : 0) - min_mean_contacts;
            if (neighbours == 0) isolated.push_back(stone);
        }
        if (std::ssize(isolated) == std::ranges::count(is_kept_, true)) return;
        std::ranges::stable_sort(isolated, std::greater(),
                                 [&](std::int32_t stone) { return layout_.stones[stone].depth; });
        // An isolated stone has one contact, with the ground, so removing it raises the surplus by
        // min_mean_contacts - 1.
        for (; surplus < 0 && !isolated.empty(); surplus += min_mean_contacts - 1, isolated.pop_back())
            is_kept_[isolated.back()] = false;
    }

    [[nodiscard]] const std::vector<bool>& is_kept() const { return is_kept_; }

private:
    /// Calls `visit(stone, link index)` for both ends of every contact between two stones.
    template <class Visit>
    void for_each_link_end(const Visit& visit) const {
        for (std::uint32_t link = 0; link < layout_.links.size(); ++link) {
            if (layout_.links[link].b == ContactLink::ground) continue;
            visit(layout_.links[link].a, link);
            visit(layout_.links[link].b, link);
        }
    }

    /// Visits a stone's links to the other stones that remain.
    template <class Visit>
    void for_each_link(std::int32_t stone, const Visit& visit) const {
        for (std::size_t i = starts_[stone]; i < starts_[stone + 1]; ++i) {
            const ContactLink& link = layout_.links[links_[i]];
            const std::int32_t other = link.a == stone ? link.b : link.a;
            if (is_kept_[other]) visit(other, link);
        }
    }

    [[nodiscard]] bool is_grounded(std::int32_t stone) const {
        const auto& remnant = layout_.stones[stone].remnant;
        return remnant && remnant->ground_contact;
    }

    [[nodiscard]] bool is_supported(std::int32_t stone, const SupportRules& rules) const {
        if (is_grounded(stone)) return true;
        const LayoutStone& entry = layout_.stones[stone];
        int contacts = 0;
        double max_lift = -1;
        // The interval that the steadying contacts cover along each direction, measured from the centroid.
        std::array<Range, balance_directions.size()> spans;
        spans.fill({1e9, -1e9});
        for_each_link(stone, [&](std::int32_t /*other*/, const ContactLink& link) {
            const double lift = link.a == stone ? -link.normal_y : link.normal_y;
            ++contacts;
            max_lift = std::max(max_lift, lift);
            for (std::size_t i = 0; i < balance_directions.size() && lift > steadying_lift; ++i) {
                const double along =
                    math::dot(from_above(link.point - entry.centroid()), balance_directions[i]);
                spans[i] = {std::min(spans[i].low, along), std::max(spans[i].high, along)};
            }
        });
        const double radius = layout_.stone_of(entry, tiling_).radius;
        if (!rules.has_ground || entry.depth > buried_depth * radius) return contacts >= 2;
        if (!rules.needs_balance) return contacts >= 2 && max_lift > steadying_lift;
        const double max_overhang_distance =
            overhang_by_radius * radius + overhang_by_depth * std::max(entry.depth, 0.0);
        return max_lift > carrying_lift && std::ranges::all_of(spans, [&](const Range& span) {
                   return span.low < max_overhang_distance && span.high > -max_overhang_distance;
               });
    }

    /// A breadth-first search from `first`, which marks the stones that it finds in `seen`.
    std::vector<std::int32_t> connected_group(std::int32_t first, std::vector<bool>& seen) const {
        std::vector<std::int32_t> group = {first};
        seen[first] = true;
        for (std::size_t i = 0; i < group.size(); ++i) {
            for_each_link(group[i], [&](std::int32_t other, const ContactLink& /*link*/) {
                if (!seen[other]) group.push_back(other);
                seen[other] = true;
            });
        }
        return group;
    }

    const PileLayout& layout_;
    const StoneTiling& tiling_;
    /// Adjacency lists in compressed sparse row form. The indices of stone i's contacts run from
    /// `links_[starts_[i]]` up to `links_[starts_[i + 1]]`.
    std::vector<std::size_t> starts_;
    std::vector<std::uint32_t> links_;
    std::vector<bool> is_kept_;  ///< For each stone, false once it is removed.
};

/// Whether every link joins a stone of the layout to another, or to the ground.
[[maybe_unused]] bool has_valid_links(const PileLayout& layout) {
    const auto is_stone = [&](std::int32_t index) { return index >= 0 && index < std::ssize(layout.stones); };
    return std::ranges::all_of(layout.links, [&](const ContactLink& link) {
        return is_stone(link.a) && (link.b == ContactLink::ground || is_stone(link.b));
    });
}

/// Drops the stones that do not stay, with their links, and renumbers the rest in order.
void compact_layout(PileLayout& layout, const std::vector<bool>& is_kept) {
    std::vector<std::int32_t> new_indices(is_kept.size());
    std::int32_t kept_count = 0;
    for (std::size_t i = 0; i < is_kept.size(); ++i) {
        if (!is_kept[i]) continue;
        new_indices[i] = kept_count++;
        std::swap(layout.stones[new_indices[i]], layout.stones[i]);
    }
    layout.stones.resize(kept_count);
    std::erase_if(layout.links, [&](const ContactLink& link) {
        return !is_kept[link.a] || (link.b != ContactLink::ground && !is_kept[link.b]);
    });
    for (ContactLink& link : layout.links) {
        link.a = new_indices[link.a];
        if (link.b != ContactLink::ground) link.b = new_indices[link.b];
    }
}

}  // namespace

void prune(PileLayout& layout, const SupportRules& rules, const StoneTiling& tiling) {
    SupportPruner pruner(layout, tiling);
    pruner.remove_unsupported(rules);
    rules.has_ground ? pruner.keep_grounded() : pruner.keep_largest(rules);
    pruner.limit_isolated();
    compact_layout(layout, pruner.is_kept());
    assert(has_valid_links(layout));
}

}  // namespace tafoni::pile
