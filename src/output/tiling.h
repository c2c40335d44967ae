#pragma once

#include "asset/blocks.h"
#include "output/engines.h"

namespace tafoni {

struct EngineTile {
    /// Its samples in the window, whose first row is the northern one.
    Block block;
    /// With which its files' names end. Empty if it is the only one.
    std::string suffix;
};

/// A line of advice for a refusal, since other samples or another spacing would cover other ground.
std::string how_to_keep(Extent<double> size);

/// The sizes of window that an engine takes, and how it wants them cut.
class Tiling {
public:
    /// Throws an Error of kind `bad_value` if the target asks for tiles that the engine does not take.
    explicit Tiling(const Target& target);

    [[nodiscard]] bool takes_any() const { return rule_.sides.empty(); }
    [[nodiscard]] int usual_side() const { return rule_.usual_side; }

    /// The smallest size taken that holds `samples`.
    [[nodiscard]] Extent<int> covering(Extent<int> samples) const;
    /// The same, or a larger one that is among the engine's recommended squares.
    [[nodiscard]] Extent<int> best_over(Extent<int> samples) const;
    /// Unset if not even one tile fits.
    [[nodiscard]] std::optional<Extent<int>> largest_within(Extent<int> samples) const;
    /// Throws an Error of kind `bad_value`, which names the nearest sizes and then `advice`, if this one is
    /// not taken.
    void check(Extent<int> samples, std::string_view advice = "") const;
    /// Row by row from the north-west, for a size that is taken.
    [[nodiscard]] std::vector<EngineTile> tiles(Extent<int> samples) const;

private:
    /// What a window of such tiles grows by.
    [[nodiscard]] int stride_of(int side) const {
        return rule_.is_ragged ? rule_.sides.front() : side - rule_.shared;
    }
    [[nodiscard]] int side_for(Extent<int> samples) const;
    [[nodiscard]] Extent<int> tile_for(Extent<int> samples) const;
    /// A refusal's clause that names a tile with which `samples` would be taken. Empty if there is none.
    [[nodiscard]] std::string other_tiles_for(Extent<int> samples) const;

    const EngineRules& engine_;
    const TileRule& rule_;
    /// Those of the rule, or the one asked for.
    std::vector<int> sides_;
};

}  // namespace tafoni
