// Selects the stones of the infinite tiling that make up a pile, and finds their contacts.
//
// The tiling fills all space with stones that touch, grouped into blocks on a cubic lattice. It lies in tile
// space, where the largest stone is 1 long. The region is the solid to fill, such as a heap or a wall. A
// stone that crosses the ground or the region's surface may be trimmed, and the part that is left is its
// remnant.
#pragma once

#include <tafoni/pile/pile.h>

#include "pile/tiling.h"
#include "pile/trim.h"

namespace tafoni::pile {

/// A stone of the pile.
struct LayoutStone {
    /// The centre of the untrimmed stone, in tile space.
    glm::dvec3 centre;
    /// The index of the stone's block in the layout, and the stone's index in that block.
    std::uint32_t block;
    std::uint32_t stone;
    /// The stone after trimming, or null for an untrimmed stone.
    std::shared_ptr<const Remnant> remnant;
    /// The depth of the centre inside the region, in lengths of the largest stone.
    double depth;

    /// Whether the stone is near enough to the region's surface to be seen.
    [[nodiscard]] bool is_outer() const { return depth < 1.1; }

    [[nodiscard]] glm::dvec3 centroid() const { return remnant ? centre + remnant->centroid : centre; }
};

/// An edge of the contact graph, between stone `a` and either stone `b` or the ground.
struct ContactLink {
    static constexpr std::int32_t ground = PileContact::ground;

    std::int32_t a;  ///< An index into `PileLayout::stones`.
    std::int32_t b;  ///< Another such index, or `ground`.
    /// In tile space.
    glm::dvec3 point;
    /// The upward component of the contact's normal out of `a`.
    float normal_y;
};

/// A pile's stones and their contact graph.
struct PileLayout {
    std::vector<BlockCoord> blocks;  ///< The blocks that may have stones in the region.
    /// Sorted by block.
    std::vector<LayoutStone> stones;
    std::vector<ContactLink> links;

    [[nodiscard]] const ConvexStone& stone_of(const LayoutStone& entry, const StoneTiling& tiling) const {
        return tiling.block(tiling.kind_at(blocks[entry.block])).stones[entry.stone];
    }
};

/// How the region chooses its stones.
struct SelectionRules {
    /// Whether stones are cut flush with the region's faces.
    bool is_dressed = false;
    /// From 0 to 1: how densely stray stones lie on the ground just outside the region.
    double strays = 0;
};

/// Selects and trims the stones of a region, and links those that touch. Fills the blocks of `tiling` that it
/// needs.
PileLayout lay_out(const RegionSolid& region, const SelectionRules& selection, const StoneSettings& settings,
                   StoneTiling& tiling, const Context& context);

/// Whether a contact of the whole stone survives on its trimmed remnant.
bool has_contact(const Remnant& remnant, const StoneContact& contact);

}  // namespace tafoni::pile
