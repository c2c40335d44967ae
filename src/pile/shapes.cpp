#include "pile/shapes.h"

#include "core/work.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <unordered_map>

namespace tafoni::pile {
namespace {

/// A contact between two blocks is recorded only by the one that was filled later. This visits the adjacent
/// blocks that are filled after the one at `coord`. `visit` gets the later block's kind (blocks of one kind
/// have the same stones), and this block's index among the later block's 3 x 3 x 3 neighbours.
template <class Visit>
void for_each_later_block(const BlockCoord& coord, const StoneTiling& tiling, const Visit& visit) {
    for (int neighbour = 0; neighbour < neighbour_count; ++neighbour) {
        const BlockKind kind = tiling.kind_at(coord - BlockCoord(neighbour_offset(neighbour)));
        if (kind.is_bounded_by(neighbour)) visit(kind, neighbour);
    }
}

/// A contact that a stone of a later block makes with a stone of this block.
struct IncomingContact {
    std::uint32_t stone;  ///< The index of this block's stone.
    const StoneContact* contact;
    /// A hash of the later stone and of the direction to its block.
    std::uint64_t id;
};

/// The incoming contacts of the block at `coord`, sorted by stone.
std::vector<IncomingContact> incoming_contacts(const BlockCoord& coord, const StoneTiling& tiling) {
    std::vector<IncomingContact> incoming;
    for_each_later_block(coord, tiling, [&](BlockKind kind, int neighbour) {
        const TileBlock& block = tiling.block(kind);
        for (const ContactPair& pair : block.contact_pairs[neighbour])
            // An odd multiplier mixes in the direction without losing any bits of the id.
            incoming.push_back(
                {pair.earlier, &pair.reverse, block.stones[pair.stone].id * (2 * neighbour + 1)});
    });
    std::ranges::stable_sort(incoming, {}, &IncomingContact::stone);
    return incoming;
}

/// Gathers a stone's contacts, less those that trimming removed and plus any with the ground.
StoneShape make_shape(const LayoutStone& entry, std::uint32_t first, const TileBlock& block,
                      std::span<const IncomingContact> incoming) {
    StoneShape shape = {&block.stones[entry.stone], entry.remnant, block.contacts[entry.stone], first};
    for (const IncomingContact& later : incoming) shape.contacts.push_back(*later.contact);
    if (!entry.remnant) return shape;
    std::erase_if(shape.contacts,
                  [&](const StoneContact& contact) { return !has_contact(*entry.remnant, contact); });
    if (entry.remnant->ground_contact) shape.contacts.push_back(*entry.remnant->ground_contact);
    std::ranges::copy(entry.remnant->coping_contacts, std::back_inserter(shape.contacts));
    return shape;
}

/// Fills the later blocks next to the layout's own, which may lie outside the pile.
void prepare_later_blocks(const PileLayout& layout, StoneTiling& tiling, const Context& context) {
    std::vector<BlockKind> kinds;
    for (std::size_t i = 0; i < layout.stones.size(); ++i) {
        const std::uint32_t block = layout.stones[i].block;
        if (i == 0 || block != layout.stones[i - 1].block)
            for_each_later_block(layout.blocks[block], tiling,
                                 [&](BlockKind kind, int) { kinds.push_back(kind); });
    }
    tiling.prepare(kinds, context);
}

}  // namespace

ShapeTable find_shapes(const PileLayout& layout, StoneTiling& tiling, const Context& context) {
    assert(std::ranges::is_sorted(layout.stones, {}, &LayoutStone::block));
    prepare_later_blocks(layout, tiling, context);
    ShapeTable shapes;
    shapes.indices.reserve(layout.stones.size());
    // Two untrimmed stones share a shape if they are the same stone of the tiling and have the same incoming
    // contacts. The key is the sum of the random ids of those. A trimmed stone always has its own shape.
    std::unordered_map<std::uint64_t, std::uint32_t> shape_by_key;
    const TileBlock* block = nullptr;
    std::vector<IncomingContact> incoming;
    for (std::uint32_t i = 0; i < layout.stones.size(); ++i) {
        const LayoutStone& entry = layout.stones[i];
        if (i == 0 || entry.block != layout.stones[i - 1].block) {
            throw_if_stopped(context);
            block = &tiling.block(tiling.kind_at(layout.blocks[entry.block]));
            incoming = incoming_contacts(layout.blocks[entry.block], tiling);
        }
        const std::span<const IncomingContact> own = {
            std::ranges::lower_bound(incoming, entry.stone, {}, &IncomingContact::stone),
            std::ranges::upper_bound(incoming, entry.stone, {}, &IncomingContact::stone)};
        std::uint64_t key = 2 * block->stones[entry.stone].id;
        for (const IncomingContact& later : own) key += later.id;
        const auto next_index = static_cast<std::uint32_t>(shapes.all.size());
        shapes.indices.push_back(entry.remnant ? next_index
                                               : shape_by_key.try_emplace(key, next_index).first->second);
        if (shapes.indices.back() == next_index) shapes.all.push_back(make_shape(entry, i, *block, own));
    }
    return shapes;
}

}  // namespace tafoni::pile
