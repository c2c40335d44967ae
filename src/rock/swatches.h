// One texture atlas for any number of rocks: flat samples (swatches) of a kind of stone, each with its own
// tint. A swatch has two parts, because stone looks different along and across its bedding (the planes of its
// layers, or beds).
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/context.h>
#include <tafoni/rock/params.h>

namespace tafoni::rock {

inline constexpr int swatch_count = 15;

/// The UV rectangles of a swatch's two parts. Each is as wide as a rock is long.
struct Swatch {
    /// A face parallel to the bedding.
    Rectangle top;
    /// A face across the bedding, with the beds horizontal.
    Rectangle side;
};

/// Where swatch `number`, from 0 to `swatch_count` - 1, lies in the atlas.
Swatch swatch_at(int number);

/// Bakes the whole atlas. A `flat` material has no normal map.
Material bake_swatches(const RockRelief& relief, const RockStone& stone, int pixels, bool flat,
                       const Random& random, const Context& context);

/// A swatch's colour, as a material without textures.
Material plain_swatch(const RockStone& stone, int number, const Random& random);

}  // namespace tafoni::rock
