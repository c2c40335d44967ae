// The *mantle* is the loose ground over the bedrock: soil and sediment. It is carried from each level of
// terrain to the next finer one, where it hides the rock's ledges or lets them through.
#pragma once

#include "relief/ground_style.h"
#include "relief/land_grid.h"

namespace tafoni::relief {

/// Sediment lies this many metres deep, however steep it is, and has this firmness. Valley floors have less.
inline constexpr float sediment_depth = 2.5F;
inline constexpr float sediment_firmness = 0.22F;

/// `LandGrid::soil` in metres, and `LandGrid::sediment` from 0 to 1.
struct Mantle {
    NodeField<float> soil;
    NodeField<float> sediment;
};

/// What a level's slopes offer to the landforms of the next finer level.
struct Slopes {
    /// The direction of steepest descent along the grid's axes, with the slope as its length.
    NodeField<float> downhill_x;
    NodeField<float> downhill_z;
    NodeField<float> slope;  ///< As rise over run.
    /// From 0 to 1: how far the ground is steep and firm enough for crags.
    NodeField<float> cragginess;
    /// Soil thins on steep, convex and firm ground, and gathers in hollows.
    Mantle mantle;
};

/// `style` is that of the level after `parent`.
Slopes measure_slopes(const GroundStyle& style, const LandGrid& parent);

/// Adds `relief`, in metres, to the bedrock. The ground rises where the rock breaks through the soil, and
/// sinks where bare rock is cut, but no further than to the loose ground around it. The fraction `under_soil`
/// of the relief shapes the soil too.
void expose_bedrock(const NodeField<float>& relief, float under_soil, Mantle& mantle, LandGrid& land);

void store_mantle(const Mantle& mantle, LandGrid& land);

}  // namespace tafoni::relief
