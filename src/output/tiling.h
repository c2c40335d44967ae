// The sizes of window (the rectangle of terrain being exported) that a game engine accepts, and how a window
// is cut into the engine's heightmap tiles. Sizes are in samples, and a "side" is that of a square tile.
// Unity's tiles are equal and share their edge samples. Godot's last tiles may be smaller. Unreal joins equal
// tiles into one landscape, whose overall size is constrained too.
#pragma once

#include "asset/blocks.h"
#include "output/engines.h"

namespace tafoni {

struct EngineTile {
    /// The tile's samples within the window, whose first row is the northern one.
    Block block;
    /// The suffix of the tile's file names. Empty if it is the only tile.
    std::string suffix;
};

/// A line for an error message, with the flags that keep the window's `size` in metres. Changing only the
/// samples or the spacing would cover a different area.
std::string advice_to_keep_size(Extent<double> size);

/// An engine's rule for tile sizes, narrowed to one size if the user gave --tile-samples.
class Tiling {
public:
    /// Throws an Error of kind `bad_value` if the target asks for tiles that the engine does not take.
    explicit Tiling(const Target& target);

    [[nodiscard]] bool accepts_any_size() const { return rule_.sides.empty(); }
    [[nodiscard]] int default_side() const { return rule_.default_side; }

    /// The smallest accepted size that is at least `samples`.
    [[nodiscard]] Extent<int> round_up_size(Extent<int> samples) const;
    /// Like `round_up_size`, but for Unreal it returns the smallest of the recommended square sizes that
    /// holds `samples`, if there is one.
    [[nodiscard]] Extent<int> round_up_to_preferred_size(Extent<int> samples) const;
    /// The largest accepted size within `samples`. Unset if not even one tile fits.
    [[nodiscard]] std::optional<Extent<int>> largest_within(Extent<int> samples) const;
    /// Unless the size is accepted, throws an Error of kind `bad_value` that names the nearest sizes,
    /// followed by `advice`.
    void check(Extent<int> samples, std::string_view advice = "") const;
    /// The tiles of an accepted size, row by row from the north-west.
    [[nodiscard]] std::vector<EngineTile> tiles(Extent<int> samples) const;

private:
    /// The step between accepted window sizes, for tiles of this side.
    [[nodiscard]] int window_size_step(int side) const {
        return rule_.allows_partial_tiles ? rule_.sides.front() : side - rule_.overlap;
    }
    /// The smallest allowed side that spans the window's shorter side. It is the largest one if none does, or
    /// if tiles may be partial.
    [[nodiscard]] int side_for(Extent<int> samples) const;
    /// The width and height of a full tile, for an accepted window size.
    [[nodiscard]] Extent<int> tile_for(Extent<int> samples) const;
    /// A clause for an error message, naming a tile size with which `samples` would be accepted. Empty if
    /// there is none.
    [[nodiscard]] std::string tile_size_advice(Extent<int> samples) const;

    const EngineRules& engine_;
    const TileRule& rule_;
    /// The rule's sides, or only the one that the target asks for.
    std::vector<int> sides_;
};

}  // namespace tafoni
