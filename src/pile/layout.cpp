#include "pile/layout.h"

#include "core/work.h"
#include "geometry/outlines.h"
#include "pile/block_search.h"

#include <map>

namespace tafoni::pile {
namespace {

/// Strays are loose stones that lie on the ground just outside the region. This is how far outside they may
/// be, in lengths of the largest stone.
constexpr double max_stray_distance = 0.9;
/// A stray has at least this fraction of its volume above the ground, or it would look like the tip of a
/// buried rock.
constexpr double min_stray_fraction = 0.4;
constexpr std::int32_t absent_stone = -1;
constexpr std::size_t blocks_per_report = 512;  ///< Progress is reported after this many blocks.

class StoneSelector {
public:
    StoneSelector(const RegionSolid& region, const SelectionRules& selection, const StoneSettings& settings)
        : region_(region), selection_(selection), settings_(settings) {}

    /// Appends the stones of one block that belong to the pile. `index` is the block's index in the layout.
    void select_from(const TileBlock& block, const BlockCoord& coord, std::uint32_t index,
                     std::vector<LayoutStone>& selected) const {
        const glm::dvec3 origin = block_centre(coord);
        for (std::uint32_t i = 0; i < block.stones.size(); ++i) {
            const PlacedStone placed = {block.stones[i], origin + block.stones[i].centre};
            const double depth = region_.depth_at(placed.centre * settings_.scale) / settings_.scale.x;
            std::optional<Remnant> remnant;
            if (!is_selected(placed, depth, remnant)) continue;
            const bool is_cut = remnant && remnant->is_cut;
            selected.push_back({placed.centre, index, i,
                                is_cut ? std::make_shared<const Remnant>(std::move(*remnant)) : nullptr,
                                depth});
        }
    }

private:
    /// Whether the pile includes this stone, whose centre is `depth` inside the region. Sets `remnant` if the
    /// stone may cross the ground or the region's surface, and so had to be trimmed.
    bool is_selected(const PlacedStone& placed, double depth, std::optional<Remnant>& remnant) const {
        const double radius = placed.stone.radius;
        // A centre this far from the ground or the region's surface puts the whole stone on one side of it.
        const double margin = radius * (1 + region_.max_ground_slope());
        const glm::dvec3 point = placed.centre * settings_.scale;
        const double altitude =
            region_.ground().exists() ? region_.ground().altitude_of(point) / settings_.scale.x : margin;
        if (altitude < -margin) return false;
        // To dress a stone is to cut it where it sticks out of the region by more than `dressing.allowance`.
        const Dressing& dressing = selection_.is_dressed ? fine_dressing : rough_dressing;
        const bool may_stick_out = depth + dressing.allowance < margin;
        // A stone outside the region can only be a stray on the ground.
        if (depth < (selection_.is_dressed ? -radius : std::min(dressing.allowance - radius, 0.0))) {
            if (altitude >= margin || !is_stray(placed, depth)) return false;
            remnant = trim_stone(placed, region_, nullptr, settings_);
            return remnant && remnant->ground_contact && remnant->volume_fraction > min_stray_fraction;
        }
        if (!may_stick_out && altitude >= margin) return true;
        remnant = trim_stone(placed, region_, may_stick_out ? &dressing : nullptr, settings_);
        return remnant.has_value();
    }

    /// Randomly chooses a stone outside the region as a stray, with a probability that falls with distance.
    [[nodiscard]] bool is_stray(const PlacedStone& placed, double depth) const {
        const double proximity = std::clamp(1 + depth / max_stray_distance, 0.0, 1.0);
        const glm::i64vec2 cell(from_above(placed.centre));
        return Random(placed.stone.id).uniform(cell.x, cell.y) <
               selection_.strays * proximity * proximity * proximity;
    }

    const RegionSolid& region_;
    const SelectionRules& selection_;
    const StoneSettings& settings_;
};

/// Runs `make` on every block in parallel, and concatenates the results in block order.
template <class T, class Make>
std::vector<T> gather_per_block(std::size_t blocks, std::string_view stage, const Context& context,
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

/// Turns the tiling's contact pairs into links between the stones that were selected.
class ContactLinker {
public:
    ContactLinker(const PileLayout& layout, const StoneTiling& tiling)
        : layout_(layout), tiling_(tiling), layout_indices_(layout.blocks.size()) {
        for (std::size_t i = 0; i < layout.stones.size(); ++i) {
            const LayoutStone& entry = layout.stones[i];
            std::vector<std::int32_t>& indices = layout_indices_[entry.block];
            if (indices.empty()) {
                const BlockCoord& coord = layout.blocks[entry.block];
                indices.resize(tiling.block(tiling.kind_at(coord)).stones.size(), absent_stone);
                by_coord_[{coord.x, coord.y, coord.z}] = &indices;
            }
            indices[entry.stone] = static_cast<std::int32_t>(i);
        }
    }

    /// Appends the contacts of one block's stones: with the ground, each other, and earlier adjacent blocks.
    void link(std::size_t block, std::vector<ContactLink>& links) const {
        const std::vector<std::int32_t>& own_indices = layout_indices_[block];
        if (own_indices.empty()) return;
        for (const std::int32_t index : own_indices) {
            const Remnant* remnant = index == absent_stone ? nullptr : layout_.stones[index].remnant.get();
            if (remnant && remnant->ground_contact)
                links.push_back(link_at(index, ContactLink::ground, *remnant->ground_contact));
        }
        const TileBlock& stones = tiling_.block(tiling_.kind_at(layout_.blocks[block]));
        for (int neighbour = 0; neighbour < neighbour_count; ++neighbour) {
            const BlockCoord coord = layout_.blocks[block] + BlockCoord(neighbour_offset(neighbour));
            const auto other = stones.contact_pairs[neighbour].empty()
                                   ? by_coord_.end()
                                   : by_coord_.find({coord.x, coord.y, coord.z});
            if (other == by_coord_.end()) continue;
            for (const ContactPair& pair : stones.contact_pairs[neighbour]) {
                const std::int32_t a = own_indices[pair.stone];
                const std::int32_t b = (*other->second)[pair.earlier];
                if (still_has_contact(a, pair.contact) && still_has_contact(b, pair.reverse))
                    links.push_back(link_at(a, b, pair.contact));
            }
        }
    }

private:
    [[nodiscard]] bool still_has_contact(std::int32_t index, const StoneContact& contact) const {
        return index != absent_stone &&
               (!layout_.stones[index].remnant || has_contact(*layout_.stones[index].remnant, contact));
    }

    [[nodiscard]] ContactLink link_at(std::int32_t a, std::int32_t b, const StoneContact& contact) const {
        return {a, b, layout_.stones[a].centre + contact.point, static_cast<float>(contact.normal.y)};
    }

    const PileLayout& layout_;
    const StoneTiling& tiling_;
    /// For each stone of each block, its index in the layout, or `absent_stone`.
    std::vector<std::vector<std::int32_t>> layout_indices_;
    /// The same lists, by block coordinates, for the blocks that have selected stones.
    std::map<std::array<std::int64_t, 3>, const std::vector<std::int32_t>*> by_coord_;
};

}  // namespace

bool has_contact(const Remnant& remnant, const StoneContact& contact) {
    constexpr double tolerance = 1e-8;
    return remnant.volume.height_of(contact.point) < tolerance;
}

PileLayout lay_out(const RegionSolid& region, const SelectionRules& selection, const StoneSettings& settings,
                   StoneTiling& tiling, const Context& context) {
    PileLayout layout = {
        find_blocks(region, settings, selection.strays > 0 ? 2 * max_stray_distance : 0, context)};
    std::vector<BlockKind> kinds;
    kinds.reserve(layout.blocks.size());
    for (const BlockCoord& coord : layout.blocks) kinds.push_back(tiling.kind_at(coord));
    tiling.prepare(kinds, context);

    const StoneSelector selector(region, selection, settings);
    layout.stones = gather_per_block<LayoutStone>(
        kinds.size(), "laying rocks", context, [&](std::size_t i, auto& selected) {
            selector.select_from(tiling.block(kinds[i]), layout.blocks[i], i, selected);
        });
    const ContactLinker linker(layout, tiling);
    layout.links = gather_per_block<ContactLink>(kinds.size(), "finding contacts", context,
                                                 [&](std::size_t i, auto& links) { linker.link(i, links); });
    return layout;
}

}  // namespace tafoni::pile
