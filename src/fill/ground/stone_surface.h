// The colour and fine relief of every stone on a plot. They come from one slab, baked by the rock generator,
// of which each stone shows a different part.
#pragma once

#include "fill/ground/plot.h"

namespace tafoni::fill::ground {

struct StoneTexel {
    glm::vec3 tint;  ///< The albedo over the slab's mean.
    float height;    ///< Pixels.
    float roughness;
    glm::vec2 warp;  ///< Noise with a standard deviation of 1, for ragged edges.
};

/// A part of the slab, turned by a multiple of a right angle so that texels need no filtering.
struct StonePatch {
    GridView<const StoneTexel> slab;
    glm::ivec2 centre;
    glm::ivec2 x_axis;

    /// Beyond its edges, the slab is mirrored.
    [[nodiscard]] const StoneTexel& operator()(const glm::ivec2& step) const {
        const auto mirrored = [side = slab.width](int index) {
            return ((index & side) != 0 ? ~index : index) & (side - 1);
        };
        return slab(mirrored(centre.x + step.x * x_axis.x - step.y * x_axis.y),
                    mirrored(centre.y + step.x * x_axis.y + step.y * x_axis.x));
    }
};

class StoneSurface {
public:
    /// The slab has the detail of a rock whose radius is `rock_radius` units, and `lichen` is from 0 to 1.
    StoneSurface(const Plot& plot, float rock_radius, float lichen);

    /// A random patch that extends `reach` pixels from its centre. If it `is_level`, its beds run along X.
    [[nodiscard]] StonePatch patch(const glm::vec2& reach, bool is_level, FloatStream& rng) const;

private:
    Grid<StoneTexel> slab_;  ///< Square, with a power of two for its side.
};

}  // namespace tafoni::fill::ground
