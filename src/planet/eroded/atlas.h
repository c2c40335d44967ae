#pragma once

#include "core/cache.h"
#include "planet/eroded/rules.h"

#include <map>
#include <tuple>

namespace tafoni::planet {

/// The eroded land of any region of any drained level. It keeps blocks of land for reuse, which changes no
/// value.
class Atlas {
public:
    Atlas(const ErosionRules& rules, std::size_t cache_bytes)
        : rules_(rules), cache_bytes_(cache_bytes), blocks_(cache_bytes), pages_(0) {}

    /// With its ghosts, whose directions are turned into the sheet's.
    [[nodiscard]] relief::Land read(int level, int sheet, const Region& region) const;

    /// Makes and keeps the land under `charts` in large pieces, which spend less on aprons than the many
    /// requests of a raster would.
    void prepare(int level, const Boxes& charts) const;

private:
    using BlockKey = std::tuple<int, int, std::int64_t, std::int64_t>;
    /// Holding them keeps them safe from the cache.
    using Blocks = std::map<BlockKey, std::shared_ptr<const relief::KeptLand>>;

    struct Page {
        [[nodiscard]] static std::size_t bytes() { return 1; }
    };

    /// All that the nodes of `owners` lie in.
    [[nodiscard]] Blocks blocks_of(int level, const Boxes& owners) const;
    [[nodiscard]] relief::Land assemble(int level, int sheet, const Region& region,
                                        const Blocks& blocks) const;
    /// Charts in which `wanted` is right.
    [[nodiscard]] std::map<int, relief::Land> make(int level, const Boxes& wanted) const;

    const ErosionRules& rules_;
    std::size_t cache_bytes_;
    mutable Cache<BlockKey, relief::KeptLand> blocks_;
    /// It keeps nothing, but lets a thread wait for the piece that another is making.
    mutable Cache<BlockKey, Page> pages_;
};

}  // namespace tafoni::planet
