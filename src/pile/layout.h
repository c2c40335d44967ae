// Which of the tiling's stones make up a pile, and where they touch.
#pragma once

#include <tafoni/pile/pile.h>

#include "pile/tiling.h"
#include "pile/trim.h"

namespace tafoni::pile {

/// A stone of the pile.
struct Laid {
    /// Of the whole stone, in tile space.
    glm::dvec3 centre;
    /// The number of its block in the layout, and its own in that block.
    std::uint32_t block;
    std::uint32_t stone;
    /// Null for a whole stone.
    std::shared_ptr<const Remnant> remnant;
    /// Of its centre in the region, in lengths of the largest stone.
    double depth;

    /// Whether it is near enough to the region's surface to be seen.
    [[nodiscard]] bool is_outer() const { return depth < 1.1; }

    [[nodiscard]] glm::dvec3 centroid() const { return remnant ? centre + remnant->centroid : centre; }
};

struct Link {
    static constexpr std::int32_t ground = PileContact::ground;

    std::int32_t a;
    std::int32_t b;
    /// In tile space.
    glm::dvec3 point;
    /// The upward part of the normal out of `a`.
    float rise;
};

struct Layout {
    std::vector<Place> blocks;
    /// In the order of their blocks.
    std::vector<Laid> stones;
    std::vector<Link> links;

    [[nodiscard]] const Stone& stone_of(const Laid& laid, const Tiling& tiling) const {
        return tiling.block(tiling.kind_at(blocks[laid.block])).stones[laid.stone];
    }
};

/// How the region chooses its stones.
struct Selection {
    bool is_dressed = false;
    /// As `PileSite` has it.
    double strays = 0;
};

/// Prepares `tiling` as far as it needs to.
Layout lay_out(const Region& region, const Selection& selection, const Masonry& masonry, Tiling& tiling,
               const Context& context);

/// Whether a remnant still has a contact of its stone.
bool keeps(const Remnant& remnant, const Contact& contact);

}  // namespace tafoni::pile
