// A stage of terrain refinement, which doubles a height grid's resolution. It moves the beds of channels
// towards target heights while keeping every channel flowing downhill. Each grid node drains to one
// neighbour, its *receiver*, and is a *donor* of that neighbour. In each of a few passes, a bed is clamped to
// stay between its receiver's height and its lowest donor's.
#pragma once

#include "relief/land_grid.h"
#include "relief/level_params.h"

namespace tafoni::relief {

/// The passes after `LevelParams::aggradation_passes`.
inline constexpr int settling_passes = 4;

constexpr int bed_passes(const LevelParams& level) {
    return level.aggradation_passes + settling_passes + level.undercutting_passes;
}

struct TargetHeights {
    NodeField<float> heights;   ///< The height in metres that each node should have if drainage allows.
    NodeField<float> mobility;  ///< How freely erosion may move that height, from 0 to 1.
};

/// Chooses each node's target between two heights: `land.ground`, the new upsampled terrain, and
/// `land.surface`, the bed or water level inherited from the coarser grid. Dry nodes outside channels take
/// the first, water and large channels the second, and small channels a blend.
TargetHeights initial_targets(const LevelParams& level, const LandGrid& land);

/// Moves the surface of each node that has a receiver towards `targets`, never so far that a step downstream
/// rises. At this stage, only the inherited channels and flow paths have receivers. Passes are numbered from
/// the first that settles, so those of aggradation are negative.
void settle_beds(const NodeField<float>& targets, LandGrid& land, PassRange passes = {0, settling_passes});

}  // namespace tafoni::relief
