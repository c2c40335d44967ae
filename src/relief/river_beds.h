// Gives rivers their width, beds, bars and banks. Each level of terrain refinement (a grid of half the last
// one's spacing) carves only the rivers that are a few of its cells wide.
//
// `target_heights` are the heights that later stages move the ground towards. `pin_weights` is 1 at each
// sample of the user's DEM and fades to 0 around it, and protects the ground there.
#pragma once

#include "relief/level_params.h"
#include "relief/nearest_channel.h"
#include "relief/pins.h"
#include "relief/river_course.h"

namespace tafoni::relief {

/// How many nodes away `widen_rivers` reads heights, and how many it reads the channels' directions.
inline constexpr int river_radius = max_segment_radius + 1;
inline constexpr int bar_radius = river_radius + course_steps;

/// The node of a river that is narrower than a cell has the height of its water. This raises `heights` there
/// to that of its banks, so that the next level interpolates a floodplain around the river and not a trough.
void raise_to_banks(const LevelParams& level, const LandGrid& land, NodeField<float>& heights);

/// Slopes the ground down to each river that is too narrow to carve yet. Otherwise it would come to run in a
/// slot.
void ease_banks(const LevelParams& level, const PinWeights& pin_weights, NodeField<float>& target_heights,
                const LandGrid& land);

/// Wets and carves the nodes within each river's width, and slopes `target_heights` down to its banks. The
/// inside of a bend gets a bar of gravel, which leaves the deep water and the steep bank on the outside.
void widen_rivers(const LevelParams& level, const PinWeights& pin_weights, NodeField<float>& target_heights,
                  LandGrid& land);

}  // namespace tafoni::relief
