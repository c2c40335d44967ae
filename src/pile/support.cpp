#include "pile/support.h"

#include "geometry/outlines.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace tafoni::pile {
namespace {

/// The upward part of the push of a contact that carries a stone, and of one that at least steadies it.
constexpr double carrying_push = 0.3;
constexpr double steadying_push = -0.25;
/// A centroid may overhang what steadies it by this share of the stone's radius, since contacts have breadth.
constexpr double overhang = 0.06;
/// And by this share of its depth, since the pile then holds it. Else one loss leads to the next, and digs a
/// crater.
constexpr double overhang_by_depth = 0.7;
/// Deeper than this many of its radii, a stone need only be wedged.
constexpr double buried = 1.6;
/// What a rock should have on average.
constexpr int wanted_contacts = 3;
constexpr double diagonal = 0.70710678;
constexpr std::array<glm::dvec2, 4> headings = {
    {{1, 0}, {0, 1}, {diagonal, diagonal}, {diagonal, -diagonal}}};

class Pruner {
public:
    Pruner(const Layout& layout, const Tiling& tiling)
        : layout_(layout),
          tiling_(tiling),
          starts_(layout.stones.size() + 2),
          stays_(layout.stones.size(), true) {
        for_each_end([&](std::int32_t stone, std::uint32_t /*link*/) { ++starts_[stone + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        links_.resize(starts_.back());
        for_each_end([&](std::int32_t stone, std::uint32_t link) { links_[starts_[stone + 1]++] = link; });
    }

    /// Losing a contact never steadies a stone, so the order does not matter.
    void peel(const Support& support) {
        std::vector<std::int32_t> doubted(layout_.stones.size());
        std::iota(doubted.begin(), doubted.end(), 0);
        while (!doubted.empty()) {
            const std::int32_t stone = doubted.back();
            doubted.pop_back();
            if (!stays_[stone] || !layout_.stones[stone].is_outer() || is_held(stone, support)) continue;
            stays_[stone] = false;
            for_each_link(stone, [&](std::int32_t other, const Link& /*link*/) { doubted.push_back(other); });
        }
    }

    void keep_grounded() {
        std::vector<bool> seen(stays_.size());
        for (std::int32_t stone = 0; stone < std::ssize(stays_); ++stone) {
            if (!seen[stone] && stays_[stone] && is_grounded(stone)) group_of(stone, seen);
        }
        stays_ = std::move(seen);
    }

    /// Keeps each group that has the most stones in some part.
    void keep_largest(const Support& support) {
        std::vector<std::vector<std::int32_t>> groups;
        // By part: the most stones, and the group that has them.
        std::map<std::uint32_t, std::pair<std::size_t, std::size_t>> best;
        std::vector<bool> seen(stays_.size());
        for (std::int32_t first = 0; first < std::ssize(stays_); ++first) {
            if (seen[first] || !stays_[first]) continue;
            std::map<std::uint32_t, std::size_t> counts;
            for (const std::int32_t stone : groups.emplace_back(group_of(first, seen)))
                ++counts[support.part_of(layout_.stones[stone])];
            for (const auto& [part, count] : counts) {
                if (count > best[part].first) best[part] = {count, groups.size() - 1};
            }
        }
        stays_.assign(stays_.size(), false);
        for (const auto& [part, most] : best) {
            const std::vector<std::int32_t> group = std::exchange(groups[most.second], {});
            for (const std::int32_t stone : group) stays_[stone] = true;
        }
    }

    /// In a small heap, stones that lie alone would outnumber the rest.
    void limit_loners() {
        std::vector<std::int32_t> loners;
        std::int64_t surplus = 0;
        for (std::int32_t stone = 0; stone < std::ssize(stays_); ++stone) {
            if (!stays_[stone]) continue;
            int neighbours = 0;
            for_each_link(stone, [&](std::int32_t /*other*/, const Link& /*link*/) { ++neighbours; });
            surplus += neighbours + (is_grounded(stone) ? 1 : 0) - wanted_contacts;
            if (neighbours == 0) loners.push_back(stone);
        }
        if (std::ssize(loners) == std::ranges::count(stays_, true)) return;
        std::ranges::stable_sort(loners, std::greater(),
                                 [&](std::int32_t stone) { return layout_.stones[stone].depth; });
        for (; surplus < 0 && !loners.empty(); surplus += wanted_contacts - 1, loners.pop_back())
            stays_[loners.back()] = false;
    }

    [[nodiscard]] const std::vector<bool>& stays() const { return stays_; }

private:
    template <class Visit>
    void for_each_end(const Visit& visit) const {
        for (std::uint32_t link = 0; link < layout_.links.size(); ++link) {
            if (layout_.links[link].b == Link::ground) continue;
            visit(layout_.links[link].a, link);
            visit(layout_.links[link].b, link);
        }
    }

    /// Those to other stones that stay.
    template <class Visit>
    void for_each_link(std::int32_t stone, const Visit& visit) const {
        for (std::size_t i = starts_[stone]; i < starts_[stone + 1]; ++i) {
            const Link& link = layout_.links[links_[i]];
            const std::int32_t other = link.a == stone ? link.b : link.a;
            if (stays_[other]) visit(other, link);
        }
    }

    [[nodiscard]] bool is_grounded(std::int32_t stone) const {
        const auto& remnant = layout_.stones[stone].remnant;
        return remnant && remnant->footing;
    }

    [[nodiscard]] bool is_held(std::int32_t stone, const Support& support) const {
        if (is_grounded(stone)) return true;
        const Laid& laid = layout_.stones[stone];
        int contacts = 0;
        double firmest_push = -1;
        std::array<Range, headings.size()> spans;
        spans.fill({1e9, -1e9});
        for_each_link(stone, [&](std::int32_t /*other*/, const Link& link) {
            const double push = link.a == stone ? -link.rise : link.rise;
            ++contacts;
            firmest_push = std::max(firmest_push, push);
            for (std::size_t i = 0; i < headings.size() && push > steadying_push; ++i) {
                const double along = glm::dot(from_above(link.point - laid.centroid()), headings[i]);
                spans[i] = {std::min(spans[i].low, along), std::max(spans[i].high, along)};
            }
        });
        const double radius = layout_.stone_of(laid, tiling_).radius;
        if (!support.has_ground || laid.depth > buried * radius) return contacts >= 2;
        if (!support.needs_balance) return contacts >= 2 && firmest_push > steadying_push;
        const double slack = overhang * radius + overhang_by_depth * std::max(laid.depth, 0.0);
        return firmest_push > carrying_push && std::ranges::all_of(spans, [&](const Range& span) {
                   return span.low < slack && span.high > -slack;
               });
    }

    std::vector<std::int32_t> group_of(std::int32_t first, std::vector<bool>& seen) const {
        std::vector<std::int32_t> group = {first};
        seen[first] = true;
        for (std::size_t i = 0; i < group.size(); ++i) {
            for_each_link(group[i], [&](std::int32_t other, const Link& /*link*/) {
                if (!seen[other]) group.push_back(other);
                seen[other] = true;
            });
        }
        return group;
    }

    const Layout& layout_;
    const Tiling& tiling_;
    /// Each stone's links, end to end.
    std::vector<std::size_t> starts_;
    std::vector<std::uint32_t> links_;
    std::vector<bool> stays_;
};

void keep_only(Layout& layout, const std::vector<bool>& stays) {
    std::vector<std::int32_t> numbers(stays.size());
    std::int32_t kept = 0;
    for (std::size_t i = 0; i < stays.size(); ++i) {
        if (stays[i]) std::swap(layout.stones[numbers[i] = kept++], layout.stones[i]);
    }
    layout.stones.resize(kept);
    std::erase_if(layout.links, [&](const Link& link) {
        return !stays[link.a] || (link.b != Link::ground && !stays[link.b]);
    });
    for (Link& link : layout.links) {
        link.a = numbers[link.a];
        if (link.b != Link::ground) link.b = numbers[link.b];
    }
}

}  // namespace

void prune(Layout& layout, const Support& support, const Tiling& tiling) {
    Pruner pruner(layout, tiling);
    pruner.peel(support);
    support.has_ground ? pruner.keep_grounded() : pruner.keep_largest(support);
    pruner.limit_loners();
    keep_only(layout, pruner.stays());
}

}  // namespace tafoni::pile
