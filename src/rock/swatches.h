// One set of maps for any number of rocks: flat samples of a kind of stone, each of its own tint.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/context.h>
#include <tafoni/rock/params.h>

namespace tafoni::rock {

inline constexpr int swatch_count = 15;

/// In UVs. Each part is as wide as a rock is long.
struct Swatch {
    /// Along the bedding.
    Rectangle top;
    /// Across it, with the beds level.
    Rectangle side;
};

Swatch swatch_at(int number);

Material paint_swatches(const RockRelief& relief, const RockStone& stone, int pixels, bool flat,
                        const Random& random, const Context& context);

/// A swatch's colour, without maps.
Material plain_swatch(const RockStone& stone, int number, const Random& random);

}  // namespace tafoni::rock
