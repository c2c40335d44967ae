#include "pile/shapes.h"

#include "core/work.h"

#include <algorithm>
#include <unordered_map>

namespace tafoni::pile {
namespace {

/// Calls `visit` with the kind of each block that this one bounds, and the step from there to here.
template <class Visit>
void for_each_later_block(const Place& place, const Tiling& tiling, const Visit& visit) {
    for (int step = 0; step < step_count; ++step) {
        const BlockKind kind = tiling.kind_at(place - Place(step_of(step)));
        if (kind.is_bounded_by(step)) visit(kind, step);
    }
}

/// A contact that a later block makes with a stone.
struct Visitor {
    std::uint32_t stone;
    const Contact* contact;
    /// Of the stone that makes it, and the step.
    std::uint64_t id;
};

/// By stone.
std::vector<Visitor> visitors_of(const Place& place, const Tiling& tiling) {
    std::vector<Visitor> visitors;
    for_each_later_block(place, tiling, [&](BlockKind kind, int step) {
        const Block& block = tiling.block(kind);
        for (const Touch& touch : block.touches[step])
            visitors.push_back(
                {touch.earlier, &touch.reverse, block.stones[touch.stone].id * (2 * step + 1)});
    });
    std::ranges::stable_sort(visitors, {}, &Visitor::stone);
    return visitors;
}

Shape shape_of(const Laid& laid, std::uint32_t first, const Block& block, std::span<const Visitor> visitors) {
    Shape shape = {&block.stones[laid.stone], laid.remnant, block.contacts[laid.stone], first};
    for (const Visitor& visitor : visitors) shape.contacts.push_back(*visitor.contact);
    if (!laid.remnant) return shape;
    std::erase_if(shape.contacts, [&](const Contact& contact) { return !keeps(*laid.remnant, contact); });
    if (laid.remnant->footing) shape.contacts.push_back(*laid.remnant->footing);
    return shape;
}

void prepare_later_blocks(const Layout& layout, Tiling& tiling, const Context& context) {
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

Shapes find_shapes(const Layout& layout, Tiling& tiling, const Context& context) {
    prepare_later_blocks(layout, tiling, context);
    Shapes shapes;
    shapes.numbers.reserve(layout.stones.size());
    // By the sum of the random ids of a stone and its visitors.
    std::unordered_map<std::uint64_t, std::uint32_t> known;
    const Block* block = nullptr;
    std::vector<Visitor> visitors;
    for (std::uint32_t i = 0; i < layout.stones.size(); ++i) {
        const Laid& laid = layout.stones[i];
        if (i == 0 || laid.block != layout.stones[i - 1].block) {
            throw_if_stopped(context);
            block = &tiling.block(tiling.kind_at(layout.blocks[laid.block]));
            visitors = visitors_of(layout.blocks[laid.block], tiling);
        }
        const std::span<const Visitor> own = {
            std::ranges::lower_bound(visitors, laid.stone, {}, &Visitor::stone),
            std::ranges::upper_bound(visitors, laid.stone, {}, &Visitor::stone)};
        std::uint64_t key = 2 * block->stones[laid.stone].id;
        for (const Visitor& visitor : own) key += visitor.id;
        const auto fresh = static_cast<std::uint32_t>(shapes.all.size());
        shapes.numbers.push_back(laid.remnant ? fresh : known.try_emplace(key, fresh).first->second);
        if (shapes.numbers.back() == fresh) shapes.all.push_back(shape_of(laid, i, *block, own));
    }
    return shapes;
}

}  // namespace tafoni::pile
