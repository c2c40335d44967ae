#include "pile/layout.h"

#include "core/work.h"
#include "geometry/outlines.h"
#include "pile/survey.h"

#include <map>

namespace tafoni::pile {
namespace {

/// How far out of the region strays lie, in lengths of the largest stone.
constexpr double stray_reach = 0.9;
/// A stray has at least this share above the ground, or it would look like a chip of something buried.
constexpr double least_stray_share = 0.4;
constexpr std::int32_t absent = -1;
constexpr std::size_t blocks_per_report = 512;

class Chooser {
public:
    Chooser(const Region& region, const Selection& selection, const Masonry& masonry)
        : region_(region), selection_(selection), masonry_(masonry) {}

    void choose_from(const Block& block, const Place& place, std::uint32_t number,
                     std::vector<Laid>& chosen) const {
        const glm::dvec3 middle = middle_of(place);
        for (std::uint32_t i = 0; i < block.stones.size(); ++i) {
            const Placed placed = {block.stones[i], middle + block.stones[i].centre};
            const double depth = region_.depth_at(placed.centre * masonry_.scale) / masonry_.scale.x;
            std::optional<Remnant> remnant;
            if (!is_kept(placed, depth, remnant)) continue;
            const bool is_cut = remnant && remnant->is_cut;
            chosen.push_back({placed.centre, number, i,
                              is_cut ? std::make_shared<const Remnant>(std::move(*remnant)) : nullptr,
                              depth});
        }
    }

private:
    /// Sets `remnant` unless the stone is plainly whole.
    bool is_kept(const Placed& placed, double depth, std::optional<Remnant>& remnant) const {
        const double radius = placed.stone.radius;
        const double reach = radius * (1 + region_.steepest_ground());
        const glm::dvec3 point = placed.centre * masonry_.scale;
        const double altitude =
            region_.ground().exists() ? region_.ground().altitude_of(point) / masonry_.scale.x : reach;
        if (altitude < -reach) return false;
        const Dressing& dressing = selection_.is_dressed ? fine_dressing : rough_dressing;
        const bool may_stick_out = depth + dressing.allowance < reach;
        if (depth < (selection_.is_dressed ? -radius : std::min(dressing.allowance - radius, 0.0))) {
            if (altitude >= reach || !is_stray(placed, depth)) return false;
            remnant = trimmed(placed, region_, nullptr, masonry_);
            return remnant && remnant->footing && remnant->share > least_stray_share;
        }
        if (!may_stick_out && altitude >= reach) return true;
        remnant = trimmed(placed, region_, may_stick_out ? &dressing : nullptr, masonry_);
        return remnant.has_value();
    }

    [[nodiscard]] bool is_stray(const Placed& placed, double depth) const {
        const double nearness = std::clamp(1 + depth / stray_reach, 0.0, 1.0);
        const glm::i64vec2 place(from_above(placed.centre));
        return Random(placed.stone.id).uniform(place.x, place.y) <
               selection_.strays * nearness * nearness * nearness;
    }

    const Region& region_;
    const Selection& selection_;
    const Masonry& masonry_;
};

/// What `make` gives for each block, end to end.
template <class T, class Make>
std::vector<T> gathered(std::size_t blocks, std::string_view stage, const Context& context,
                        const Make& make) {
    std::vector<T> all;
    for (std::size_t first = 0; first < blocks; first += blocks_per_report) {
        report_progress(context, stage, static_cast<double>(first) / static_cast<double>(blocks));
        std::vector<std::vector<T>> parts(std::min(blocks_per_report, blocks - first));
        parallel_for(context, parts.size(), [&](std::size_t i) { make(first + i, parts[i]); });
        for (std::vector<T>& part : parts)
            all.insert(all.end(), std::make_move_iterator(part.begin()), std::make_move_iterator(part.end()));
    }
    return all;
}

class Linker {
public:
    Linker(const Layout& layout, const Tiling& tiling)
        : layout_(layout), tiling_(tiling), numbers_(layout.blocks.size()) {
        for (std::size_t i = 0; i < layout.stones.size(); ++i) {
            const Laid& laid = layout.stones[i];
            std::vector<std::int32_t>& numbers = numbers_[laid.block];
            if (numbers.empty()) {
                const Place& place = layout.blocks[laid.block];
                numbers.resize(tiling.block(tiling.kind_at(place)).stones.size(), absent);
                by_place_[{place.x, place.y, place.z}] = &numbers;
            }
            numbers[laid.stone] = static_cast<std::int32_t>(i);
        }
    }

    void link(std::size_t block, std::vector<Link>& links) const {
        const std::vector<std::int32_t>& own = numbers_[block];
        if (own.empty()) return;
        for (const std::int32_t number : own) {
            const Remnant* remnant = number == absent ? nullptr : layout_.stones[number].remnant.get();
            if (remnant && remnant->footing)
                links.push_back(link_at(number, Link::ground, *remnant->footing));
        }
        const Block& stones = tiling_.block(tiling_.kind_at(layout_.blocks[block]));
        for (int step = 0; step < step_count; ++step) {
            const Place place = layout_.blocks[block] + Place(step_of(step));
            const auto other =
                stones.touches[step].empty() ? by_place_.end() : by_place_.find({place.x, place.y, place.z});
            if (other == by_place_.end()) continue;
            for (const Touch& touch : stones.touches[step]) {
                const std::int32_t a = own[touch.stone];
                const std::int32_t b = (*other->second)[touch.earlier];
                if (has(a, touch.contact) && has(b, touch.reverse))
                    links.push_back(link_at(a, b, touch.contact));
            }
        }
    }

private:
    [[nodiscard]] bool has(std::int32_t number, const Contact& contact) const {
        return number != absent &&
               (!layout_.stones[number].remnant || keeps(*layout_.stones[number].remnant, contact));
    }

    [[nodiscard]] Link link_at(std::int32_t a, std::int32_t b, const Contact& contact) const {
        return {a, b, layout_.stones[a].centre + contact.point, static_cast<float>(contact.normal.y)};
    }

    const Layout& layout_;
    const Tiling& tiling_;
    /// For each stone of each block, its number in the layout.
    std::vector<std::vector<std::int32_t>> numbers_;
    std::map<std::array<std::int64_t, 3>, const std::vector<std::int32_t>*> by_place_;
};

}  // namespace

bool keeps(const Remnant& remnant, const Contact& contact) {
    constexpr double rounding = 1e-8;
    return remnant.volume.height_of(contact.point) < rounding;
}

Layout lay_out(const Region& region, const Selection& selection, const Masonry& masonry, Tiling& tiling,
               const Context& context) {
    Layout layout = {survey(region, masonry, selection.strays > 0 ? 2 * stray_reach : 0, context)};
    std::vector<BlockKind> kinds;
    kinds.reserve(layout.blocks.size());
    for (const Place& place : layout.blocks) kinds.push_back(tiling.kind_at(place));
    tiling.prepare(kinds, context);

    const Chooser chooser(region, selection, masonry);
    layout.stones = gathered<Laid>(kinds.size(), "laying rocks", context, [&](std::size_t i, auto& chosen) {
        chooser.choose_from(tiling.block(kinds[i]), layout.blocks[i], i, chosen);
    });
    const Linker linker(layout, tiling);
    layout.links = gathered<Link>(kinds.size(), "finding contacts", context,
                                  [&](std::size_t i, auto& links) { linker.link(i, links); });
    return layout;
}

}  // namespace tafoni::pile
