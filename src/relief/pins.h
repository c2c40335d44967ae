// *Pins* are the grid nodes that are samples of the user's DEM (digital elevation model). Refinement, which
// doubles a *parent* grid's resolution to make a *child* grid, keeps their heights exactly, and blends the
// ground around them so that no bump or pit shows where they are.
#pragma once

#include "relief/beds.h"
#include "relief/land_grid.h"
#include "relief/level_params.h"

#include <optional>
#include <vector>

namespace tafoni::relief {

/// A pin affects the nodes that are fewer than this many rows and columns from it.
inline constexpr int pin_radius = 4;

struct Pin {
    int node;      ///< The row-major index in the child grid.
    float height;  ///< In metres.
};

/// The child nodes that coincide with pinned parent nodes, except those too near the child region's edge to
/// matter.
std::vector<Pin> inherit_pins(const LandGrid& parent, const LandGrid& child);

/// A weight at each node: 1 at each pin, falling smoothly to 0 around it.
class PinWeights {
public:
    PinWeights(const LevelParams& level, const std::vector<Pin>& pins, const Region& region);

    [[nodiscard]] float operator[](int node) const { return weights_ ? (*weights_)[node] : 0; }

private:
    std::optional<NodeField<float>> weights_;
};

/// Bends the target heights (those that later stages aim for) smoothly through the pins, and sets the ground
/// at each pin.
void fit_to_pins(const LevelParams& level, const std::vector<Pin>& pins, TargetHeights& targets,
                 LandGrid& land);

/// Flags every node on the flow path from a pin down to a channel or to water as `pin_drain`, so that the
/// next refinement cannot dam that path.
void mark_pin_drains(LandGrid& land);
/// The same for the pins in a band of whole rows.
void mark_pin_drains(LandGrid& land, const Region& band);

}  // namespace tafoni::relief
