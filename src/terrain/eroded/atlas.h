#pragma once

#include "core/cache.h"
#include "terrain/eroded/inlay.h"
#include "terrain/eroded/plane.h"
#include "terrain/ground.h"

#include <functional>
#include <optional>
#include <tuple>

namespace tafoni::terrain {

/// The eroded land of any region of any drained level. It keeps blocks of land for reuse, which changes no
/// value.
class Atlas {
public:
    using Reader = std::function<void(const relief::LandView& land)>;

    Atlas(const TerrainParams& params, const Lattice& lattice, std::size_t cache_bytes,
          const Context& context);

    [[nodiscard]] const Style& style() const { return plane_.style(); }

    /// Of the cache as it is now, and the grid's patches.
    [[nodiscard]] std::size_t bytes() const { return blocks_.bytes() + (inlay_ ? inlay_->bytes() : 0); }

    /// Hands `reader` the region in parts. Where parts overlap, the later is right.
    void read(int level, const Region& region, Reuse reuse, const Reader& reader) const;

    /// Makes and keeps the levels above a large region, in pieces of about `side` nodes. Made for one piece
    /// of the region at a time, they would be mostly apron.
    void prepare_parents(int level, const Region& region, int side, const Context& context) const;

private:
    using BlockKey = std::tuple<int, std::int64_t, std::int64_t>;

    /// As `read`, for the land that finer levels are made from. It differs where the grid's patches do.
    void read_blocks(int level, const Region& region, Reuse reuse, const Reader& reader) const;
    [[nodiscard]] relief::Land plane_land(int level, const Region& region) const;
    [[nodiscard]] const relief::KeptLand* patch(int level) const {
        return inlay_ ? inlay_->patch(level) : nullptr;
    }

    Plane plane_;
    std::optional<Inlay> inlay_;
    std::size_t cache_bytes_;
    mutable Cache<BlockKey, relief::KeptLand> blocks_;
};

}  // namespace tafoni::terrain
